<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.fingerkey.Settings</id>
  <name>Fingerprint</name>
  <summary>Sign in with a finger</summary>
  <metadata_license>MIT</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Turn fingerprint sign-in on for sudo, the login and the lock screen. Add and remove fingers, see which apps use
      them, and read the recent activity. The password always works too.
    </p>
    <p>A system prompt shows which program is asking for a touch, and why.</p>
  </description>
  <launchable type="desktop-id">org.fingerkey.Settings.desktop</launchable>
  <url type="homepage">https://fingerkey.invalid/</url>
  <provides>
    <binary>fingerkey-settings</binary>
    <binary>fingerkey-prompt</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.2.0" date="2026-12-31"/>
    <release version="0.1.0" date="2026-12-25"/>
  </releases>
</component>
