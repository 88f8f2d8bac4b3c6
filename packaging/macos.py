"""An application in a disk image, signed and notarized if credentials are supplied."""

import os
import platform
from pathlib import Path

from product import BUNDLE_ID, COMMAND, DIST, ENVIRONMENT, FROZEN, HERE, NAME, VERSION, run

APP = FROZEN / f"{NAME}.app"
PROGRAMS = [APP / "Contents" / "MacOS" / COMMAND]
IDENTITY = "MACOS_SIGNING_IDENTITY"
_CAMPAIGN = f"{BUNDLE_ID}.campaign"
INFO = {
    "CFBundleShortVersionString": VERSION,
    "CFBundleVersion": VERSION,
    "LSApplicationCategoryType": "public.app-category.role-playing-games",
    "LSMinimumSystemVersion": "12.0",
    "NSHighResolutionCapable": True,
    "NSPrincipalClass": "NSApplication",
    "CFBundleDocumentTypes": [
        {
            "CFBundleTypeName": f"{NAME} campaign",
            "CFBundleTypeIconFile": "app.icns",
            "CFBundleTypeRole": "Editor",
            "LSHandlerRank": "Owner",
            "LSItemContentTypes": [_CAMPAIGN],
        }
    ],
    "UTExportedTypeDeclarations": [
        {
            "UTTypeIdentifier": _CAMPAIGN,
            "UTTypeDescription": f"{NAME} campaign",
            "UTTypeConformsTo": ["public.json"],
            "UTTypeTagSpecification": {"public.filename-extension": ["gurps"]},
        }
    ],
}


def pack() -> list[Path]:
    """PyInstaller has signed the application already."""
    image = DIST / f"{COMMAND}-{VERSION}-macos-{platform.machine()}.dmg"
    run(ENVIRONMENT / "bin" / "dmgbuild", "-s", HERE / "disk_image.py", "-D", f"app={APP}", NAME, image)
    if identity := os.environ.get(IDENTITY):
        run("codesign", "--sign", identity, "--timestamp", image)
        if account := os.environ.get("APPLE_ID"):
            login = ("--apple-id", account, "--team-id", os.environ["APPLE_TEAM_ID"])
            run("xcrun", "notarytool", "submit", image, "--wait", *login, "--password", os.environ["APPLE_PASSWORD"])
            run("xcrun", "stapler", "staple", image)
    return [image]
