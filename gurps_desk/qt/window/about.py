"""The About box."""

from PySide6.QtWidgets import QMessageBox, QWidget

from gurps_desk import __version__

_POLICY = "https://www.sjgames.com/general/online_policy.html"
ABOUT = f"""<h2>GURPS Desk {__version__}</h2>
<p>A character sheet and combat assistant that runs your group's house rules
and shows the working behind every number.</p>
<p>GURPS is a trademark of Steve Jackson Games, who own its rules. This is a free, unofficial game aid.
It is not for resale and is not endorsed by Steve Jackson Games. See their <a href="{_POLICY}">Online Policy</a>.</p>
<p>It uses Qt and Qt for Python, © The Qt Company, under the GNU Lesser General Public License, version 3.
An installed copy has the licences in THIRD-PARTY-NOTICES.txt.</p>"""


def show_about(parent: QWidget) -> None:
    QMessageBox.about(parent, "About GURPS Desk", ABOUT)
