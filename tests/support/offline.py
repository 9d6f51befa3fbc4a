"""Runs a program in a network namespace where one loopback port is all that can be reached.

Usage, under `unshare -rn`: offline.py UNIX_SOCKET PORT PROGRAM [ARGUMENT...]
The port is opened in here, and handed to the server outside through the Unix socket.
"""

import fcntl
import os
import socket
import struct
import sys

SET_INTERFACE_FLAGS = 0x8914
UP = 0x1

if __name__ == "__main__":
    address, port, *command = sys.argv[1:]
    with socket.socket() as listener, socket.socket(socket.AF_UNIX) as outside:
        fcntl.ioctl(listener, SET_INTERFACE_FLAGS, struct.pack("16sH22x", b"lo", UP))
        listener.bind(("127.0.0.1", int(port)))
        listener.listen()
        outside.connect(address)
        socket.send_fds(outside, [b"."], [listener.fileno()])
    os.execv(command[0], command)
