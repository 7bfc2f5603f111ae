"""Boots the laptop once, building its image if needed. If it cannot, prints why and exits with 1."""

import subprocess
import sys

from harness import BootError, Laptop, disk


def main() -> int:
    try:
        Laptop(disk(None)).close()
    except (BootError, OSError) as error:
        print(error)
    except subprocess.CalledProcessError:
        print("Its disk could not be built; the cause is shown above.")
    else:
        return 0
    return 1


if __name__ == "__main__":
    sys.exit(main())
