"""What Qt needs from the system. Without these it aborts before Python can explain.

run.py loads this file before anything is installed, so it uses the standard library alone.
"""

import ctypes
import os
import sys

# Each library with the Debian or Ubuntu package that holds it.
_QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libxkbcommon.so.0": "libxkbcommon0",
}
_X11_LIBRARIES = {
    "libX11-xcb.so.1": "libx11-xcb1",
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-randr.so.0": "libxcb-randr0",
    "libxcb-shape.so.0": "libxcb-shape0",
    "libxcb-sync.so.1": "libxcb-sync1",
    "libxcb-xfixes.so.0": "libxcb-xfixes0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
}
_ONLY_IN_SYSTEM32 = 0x800


def missing_packages() -> list[str]:
    if sys.platform != "linux":
        return []
    libraries = _QT_LIBRARIES | (_X11_LIBRARIES if _uses_x11() else {})
    return [package for library, package in libraries.items() if not _loads(library)]


def obstacle() -> str | None:
    """Why no window can open, or None."""
    if not load_system_icu():
        return "Qt needs icuuc.dll, which comes with Windows 10 since version 1809."
    if packages := " ".join(missing_packages()):
        return f"Qt needs system libraries. On Debian or Ubuntu: sudo apt-get install {packages}"
    if sys.platform == "linux" and _uses_x11() and not _x_server_answers():
        display = os.environ.get("DISPLAY")
        cause = f"DISPLAY is {display}, which does not answer" if display else "DISPLAY is not set"
        return (
            f"There is no display to open the window on: {cause}. 'backproplab train' needs none."
        )
    return None


def load_system_icu() -> bool:
    """Before Qt, which would otherwise be given Anaconda's, whose functions have other names."""
    return sys.platform != "win32" or _loads("icuuc.dll", _ONLY_IN_SYSTEM32)


def _uses_x11() -> bool:
    usual = "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    return (os.environ.get("QT_QPA_PLATFORM") or usual).startswith("xcb")


def _loads(library: str, where: int | None = None) -> bool:
    try:
        ctypes.CDLL(library, winmode=where)
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # Left open: an X server whose last client leaves resets, and would refuse Qt meanwhile.
    connection = ctypes.c_void_p(xcb.xcb_connect(None, None))
    return not xcb.xcb_connection_has_error(connection)
