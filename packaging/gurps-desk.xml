<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-gurps-desk">
    <comment>GURPS Desk campaign</comment>
    <sub-class-of type="application/json"/>
    <icon name="gurps-desk"/>
    <glob pattern="*.gurps"/>
  </mime-type>
</mime-info>
