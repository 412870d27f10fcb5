<?xml version="1.0" encoding="UTF-8"?>
<!-- Five chicks visit three beacons in order, through clutter. They have no map and plan no route:
     each is steered by the BAMUVA patterns of brains/seeker.xml alone. -->
<scenario version="1" duration="150">
  <field width="22" depth="18"/>
  <beacon x="7" y="5"/>
  <beacon x="-6" y="6"/>
  <beacon x="5" y="-6"/>
  <herd species="chick" count="5" x="-8" y="-6" radius="0.8"/>

  <rock x="-8.2" y="1.9" radius="0.4"/>
  <rock x="-8.2" y="6.0" radius="0.4"/>
  <rock x="-5.0" y="0.6" radius="0.4"/>
  <rock x="-4.8" y="-6.0" radius="0.5"/>
  <rock x="-4.6" y="-1.3" radius="0.3"/>
  <rock x="-4.4" y="-3.9" radius="0.4"/>
  <rock x="-3.8" y="7.0" radius="0.7"/>
  <rock x="-3.5" y="4.7" radius="0.3"/>
  <rock x="-2.9" y="2.4" radius="0.7"/>
  <rock x="-2.5" y="-3.1" radius="0.3"/>
  <rock x="-1.6" y="6.6" radius="0.6"/>
  <rock x="-0.5" y="-6.2" radius="0.8"/>
  <rock x="-0.5" y="0.4" radius="0.3"/>
  <rock x="1.1" y="6.1" radius="0.4"/>
  <rock x="1.8" y="-1.0" radius="0.4"/>
  <rock x="2.1" y="-3.9" radius="0.5"/>
  <rock x="2.3" y="3.5" radius="0.7"/>
  <rock x="3.1" y="0.1" radius="0.4"/>
  <rock x="3.2" y="-5.3" radius="0.3"/>
  <rock x="3.6" y="5.9" radius="0.8"/>
  <rock x="5.7" y="-3.1" radius="0.4"/>
  <rock x="6.6" y="0.7" radius="0.5"/>
  <rock x="8.3" y="-2.5" radius="0.3"/>
  <rock x="8.4" y="2.5" radius="0.3"/>
  <rock x="8.5" y="6.9" radius="0.6"/>
  <rock x="9.0" y="-4.6" radius="0.5"/>
</scenario>
