<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.lockscope.Lockscope</id>
  <name>Lockscope</name>
  <summary>Watch, free and simulate Redis locks</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>GPL-3.0-or-later</project_license>
  <description>
    <p>
      Lockscope shows which locks are held on a Redis server, by whom, and whether they will clear. It frees a stuck lock
      only if its holder is unchanged, sends the waiters a wake-up, and keeps an audit log.
    </p>
    <p>Its simulator and lessons run contending clients under faults, and show why a lock fails and what fixes it.</p>
  </description>
  <launchable type="desktop-id">org.lockscope.Lockscope.desktop</launchable>
  <provides>
    <binary>lockscope</binary>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="0.1.0" date="2027-01-02"/>
  </releases>
</component>
