"""Run under Wine: add_printer.py NAME PPD FILE makes a PostScript printer that writes to FILE, and the default."""

import ctypes
import sys
from ctypes.wintypes import DWORD, LPVOID, LPWSTR


def texts(names):
    return [(name, LPWSTR) for name in names.split()]


class DriverInfo3(ctypes.Structure):
    _fields_ = [("version", DWORD), *texts("name system path data config help needs monitor type")]


class PrinterInfo2(ctypes.Structure):
    _fields_ = [
        *texts("server name share port driver comment place"),
        ("mode", LPVOID),
        *texts("separator processor type options"),
        ("security", LPVOID),
        ("numbers", DWORD * 8),
    ]


name, ppd, file = sys.argv[1:]
spooler = ctypes.WinDLL("winspool.drv")
driver = DriverInfo3(version=3, name=name, path="wineps.drv", data=ppd, config="wineps.drv", type="RAW")
spooler.AddPrinterDriverExW(None, 3, ctypes.byref(driver), 0x18)
printer = PrinterInfo2(name=name, port=file, driver=name, processor="WinPrint", type="RAW")
spooler.AddPrinterW(None, 2, ctypes.byref(printer))  # it fails, harmlessly, if the printer is there already
sys.exit(not spooler.SetDefaultPrinterW(name))
