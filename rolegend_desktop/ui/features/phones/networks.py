"""This computer's private addresses. Listing them sends nothing."""

from PySide6.QtNetwork import QNetworkInterface

from rolegend_desktop.phones.addresses import Network, likeliest_first

_Flag = QNetworkInterface.InterfaceFlag


def networks() -> list[Network]:
    return likeliest_first(
        Network(
            entry.ip().toString(),
            interface.humanReadableName(),
            interface.type() == QNetworkInterface.InterfaceType.Wifi,
        )
        for interface in QNetworkInterface.allInterfaces()
        if interface.flags() & _Flag.IsUp and interface.flags() & _Flag.IsRunning
        for entry in interface.addressEntries()
    )
