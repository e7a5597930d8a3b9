<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-skulk-project">
    <comment>Skulk project</comment>
    <sub-class-of type="application/xml"/>
    <icon name="skulk"/>
    <glob pattern="project.skulk"/>
  </mime-type>
</mime-info>
