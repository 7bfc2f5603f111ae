"""Gives the laptop a software TPM."""

from harness import Laptop

USE_TPM = "tpm = swtpm:path=/run/tpm/socket"
EXTEND = """
import socket, struct, sys
body = struct.pack(">III", 0x182, int(sys.argv[1]), 9) + struct.pack(">IHBH", 0x40000009, 0, 0, 0)
body += struct.pack(">IH", 1, 0x0B) + bytes(range(32))
with socket.socket(socket.AF_UNIX) as tpm:
    tpm.connect("/run/tpm/socket")
    tpm.sendall(struct.pack(">HI", 0x8002, 6 + len(body)) + body)
    assert tpm.recv(64)[6:10] == bytes(4)
"""


def start_tpm(laptop: Laptop, chip: str = "first") -> None:
    laptop.run(f"""systemctl stop tpm; mkdir -p /run/tpm /var/lib/tpm/{chip}
        systemd-run --unit=tpm --collect --service-type=forking swtpm socket --daemon --tpm2 \\
          --tpmstate dir=/var/lib/tpm/{chip} --flags not-need-init,startup-clear \\
          --server type=unixio,path=/run/tpm/socket --ctrl type=unixio,path=/run/tpm/socket.ctrl""")


def extend_pcr(laptop: Laptop, number: int) -> None:
    laptop.run(f"python3 - {number}", stdin=EXTEND.encode())
