<?xml version="1.0" encoding="UTF-8"?>
<!-- Deer in a small clearing, with nothing to fear: the scene of the study deer-realism. -->
<scenario version="1" seed="1" duration="40">
  <field width="36" depth="24" relief="1.5" hill-width="30"/>
  <rock x="-9" y="7" radius="1.3"/>
  <rock x="11" y="3" radius="0.8"/>
  <tree x="-14" y="10" radius="0.35"/>
  <tree x="4" y="11" radius="0.4"/>
  <tree x="15" y="9" radius="0.3"/>
  <herd species="deer" count="12" radius="8"/>
</scenario>
