"""What interrupts the scan of a lock screen. Each begins with an armed reader, and a touch must unlock afterwards."""

import time

from harness import Laptop
from pam_support import miss_three_times

# A lock screen that these tests interrupt has to start under these settings.
QUICK_SETTINGS = ("timeout = 1s", "pause = 2s")


def outlast_the_time_out(laptop: Laptop) -> None:
    time.sleep(2)


def cause_a_pause(laptop: Laptop) -> None:
    miss_three_times(laptop)


def sleep_and_wake(laptop: Laptop) -> None:
    with laptop.asleep():
        laptop.reader.wait_until_idle()


def close_and_open_the_lid(laptop: Laptop) -> None:
    laptop.set_lid(closed=True)
    # An older logind does not announce the lid, so it prevents only the next scan.
    laptop.run("systemctl restart fprintd")
    laptop.reader.wait_until_idle()
    laptop.set_lid(closed=False)


def plug_the_reader_in_late(laptop: Laptop) -> None:
    laptop.use_readers()
    laptop.run("systemctl start fprintd")
    laptop.use_readers("plain")
    laptop.run("systemctl start fprintd")


def kill_fprintd(laptop: Laptop) -> None:
    laptop.run("systemctl reset-failed; systemctl kill --signal=KILL fprintd")
    laptop.reader.wait_until_disarmed()


def kill_the_service(laptop: Laptop) -> None:
    laptop.run("systemctl kill --signal=KILL fingerkeyd")
    laptop.reader.wait_until_disarmed()


INTERRUPTIONS = [
    outlast_the_time_out,
    cause_a_pause,
    sleep_and_wake,
    close_and_open_the_lid,
    plug_the_reader_in_late,
    kill_fprintd,
    kill_the_service,
]
