"""Gives the laptop a software TPM."""

from harness import Laptop

USE_TPM = "tpm = swtpm:path=/run/tpm/socket"


def start_tpm(laptop: Laptop, chip: str = "first") -> None:
    laptop.run(f"""systemctl stop tpm; mkdir -p /run/tpm /var/lib/tpm/{chip}
        systemd-run --unit=tpm --collect --service-type=forking swtpm socket --daemon --tpm2 \\
          --tpmstate dir=/var/lib/tpm/{chip} --flags not-need-init,startup-clear \\
          --server type=unixio,path=/run/tpm/socket --ctrl type=unixio,path=/run/tpm/socket.ctrl""")
