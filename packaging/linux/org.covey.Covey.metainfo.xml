<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.covey.Covey</id>
  <name>Covey</name>
  <summary>Design things that move in groups</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>GPL-3.0-only AND MIT</project_license>
  <description>
    <p>
      Covey makes birds, fish, crowds and game enemies move. Place agents, draw paths, and tune goals, states,
      particles, cloth and sound while the scene plays.
    </p>
    <p>A scene runs the same in the editor, the player and a game, and bakes to glTF, USD, CSV and video.</p>
  </description>
  <launchable type="desktop-id">covey-editor.desktop</launchable>
  <provides>
    <binary>covey</binary>
    <binary>covey-editor</binary>
    <binary>covey-player</binary>
    <mediatype>application/x-covey-scene+json</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-29"/>
    <release version="0.1.0" date="2026-12-26"/>
  </releases>
</component>
