<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>org.rolegend.Rolegend</id>
  <name>Rolegend Desktop</name>
  <summary>An offline DM screen for fifth edition</summary>
  <!-- AppStream requires this. It covers this file, and not the app. -->
  <metadata_license>CC0-1.0</metadata_license>
  <project_license>MIT</project_license>
  <description>
    <p>
      Say what happened, and Rolegend Desktop works out the damage, the saves, the conditions and
      the dying, shows its working, and puts the result into words.
    </p>
    <p>
      It has the monsters and spells of both System Reference Documents, dice with exact odds, and a
      second screen for the players, who can join from their phones. It needs no internet and no account.
    </p>
  </description>
  <launchable type="desktop-id">rolegend.desktop</launchable>
  <provides>
    <binary>rolegend</binary>
    <mediatype>application/x-rolegend-campaign</mediatype>
  </provides>
  <content_rating type="oars-1.1">
    <content_attribute id="violence-fantasy">moderate</content_attribute>
  </content_rating>
  <releases>
    <release version="@VERSION@" date="@DATE@"/>
  </releases>
</component>
