"""Asks each of PAM's services to let the given accounts in with a wrong password, as su would."""

import ctypes
import os
import sys
from ctypes import CFUNCTYPE, POINTER, byref, c_int, c_uint, c_void_p

NOBODY, FAIL_DELAY = 65534, 10
libc, pam = ctypes.CDLL("libc.so.6"), ctypes.CDLL("libpam.so.0")
libc.calloc.restype = libc.strdup.restype = c_void_p
Converse = CFUNCTYPE(c_int, c_int, c_void_p, POINTER(c_void_p), c_void_p)


class Conversation(ctypes.Structure):
    _fields_ = [("converse", Converse), ("data", c_void_p)]


class Response(ctypes.Structure):
    _fields_ = [("text", c_void_p), ("code", c_int)]


@Converse
def converse(count: int, messages: int, responses: "ctypes._Pointer[c_void_p]", data: int) -> int:
    responses[0] = libc.calloc(count, ctypes.sizeof(Response))
    for response in (Response * count).from_address(responses[0]):
        response.text = libc.strdup(b"not the password")
    return 0


no_delay = CFUNCTYPE(None, c_int, c_uint, c_void_p)(lambda *_: None)
conversation = Conversation(converse, None)
os.setresuid(NOBODY, 0, 0)
for service in sorted(os.listdir("/etc/pam.d")):
    # PAM also reads files such as sshd.bak when asked to, but no program asks.
    if "." in service or service.startswith("common-") or service.endswith("~"):
        continue
    for name in sys.argv[1:]:
        handle = c_void_p()
        if pam.pam_start(service.encode(), name.encode(), byref(conversation), byref(handle)):
            continue
        pam.pam_set_item(handle, FAIL_DELAY, no_delay)
        if pam.pam_authenticate(handle, 0) == 0:
            sys.exit(f"open: {service}, as {name}")
        pam.pam_end(handle, 0)
