<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-covey-scene+json">
    <comment>Covey scene</comment>
    <sub-class-of type="application/json"/>
    <icon name="covey"/>
    <glob pattern="*.covey.json" weight="60"/>
  </mime-type>
</mime-info>
