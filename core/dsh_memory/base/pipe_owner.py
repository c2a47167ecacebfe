"""Who owns a Windows named pipe. All users share one set of names, so another could have taken ours."""

import sys

assert sys.platform == "win32"

import _winapi  # noqa: E402
import ctypes  # noqa: E402
from ctypes import byref  # noqa: E402
from ctypes.wintypes import BOOL, DWORD, HANDLE, LPVOID, LPWSTR  # noqa: E402
from functools import cache  # noqa: E402

_API = ctypes.WinDLL("advapi32", use_last_error=True)
_CURRENT_PROCESS = HANDLE(-1)
_TOKEN_QUERY = 0x8
_TOKEN_USER = 1
_OWNER_SECURITY_INFORMATION = 0x1
_SDDL_REVISION = 1
_ENOUGH_BYTES = 256  # A SID takes 68 at most.


class _SecurityAttributes(ctypes.Structure):
    _fields_ = (("length", DWORD), ("descriptor", LPVOID), ("inherit", BOOL))


def only_this_user() -> int:
    """The address of security attributes that make this user a pipe's owner, and let nobody else in."""
    return ctypes.addressof(_attributes())


def require_own_pipe(handle: int) -> None:
    descriptor, owner = ctypes.create_string_buffer(_ENOUGH_BYTES), LPVOID()
    wanted = HANDLE(handle), _OWNER_SECURITY_INFORMATION
    _check(_API.GetKernelObjectSecurity(*wanted, descriptor, len(descriptor), byref(DWORD())))
    _check(_API.GetSecurityDescriptorOwner(descriptor, byref(owner), byref(BOOL())))
    if not owner or not _API.EqualSid(owner, LPVOID.from_buffer(_user())):
        raise PermissionError("the pipe belongs to another user")


@cache
def _attributes() -> _SecurityAttributes:
    sid, descriptor = LPWSTR(), LPVOID()
    _check(_API.ConvertSidToStringSidW(LPVOID.from_buffer(_user()), byref(sid)))
    # The owner is named, because in an elevated process it would be the group of administrators.
    rights = f"O:{sid.value}D:P(A;;GA;;;{sid.value})"
    parse = _API.ConvertStringSecurityDescriptorToSecurityDescriptorW
    _check(parse(rights, _SDDL_REVISION, byref(descriptor), None))
    return _SecurityAttributes(ctypes.sizeof(_SecurityAttributes), descriptor, False)


@cache
def _user() -> ctypes.Array[ctypes.c_char]:
    """A TOKEN_USER, which begins with the address of the user's SID."""
    token, user = HANDLE(), ctypes.create_string_buffer(_ENOUGH_BYTES)
    _check(_API.OpenProcessToken(_CURRENT_PROCESS, _TOKEN_QUERY, byref(token)))
    _check(_API.GetTokenInformation(token, _TOKEN_USER, user, len(user), byref(DWORD())))
    _winapi.CloseHandle(token.value or 0)
    return user


def _check(succeeded: int) -> None:
    if not succeeded:
        raise ctypes.WinError(ctypes.get_last_error())
