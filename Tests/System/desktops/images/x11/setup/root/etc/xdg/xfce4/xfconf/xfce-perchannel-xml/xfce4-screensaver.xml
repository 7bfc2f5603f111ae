<?xml version="1.0" encoding="UTF-8"?>
<!-- The screen locks only on request, so that a test can also blank it without a lock. -->
<channel name="xfce4-screensaver" version="1.0">
  <property name="lock" type="empty">
    <property name="saver-activation" type="empty">
      <property name="enabled" type="bool" value="false"/>
    </property>
  </property>
</channel>
