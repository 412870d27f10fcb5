<?xml version="1.0" encoding="UTF-8"?>
<!-- The game of Bian and Liu, "A Model of Chasing Behavior for Two Virtual Humans": two people start
     on opposite sides of a cylinder, and the chaser has a minute. docs/chase.md draws their figures.
     The escaper gets away with escaper.stamina.force=140. -->
<scenario version="1" duration="60" tick-rate="120">
  <field width="30" depth="30"/>
  <rock radius="4.4"/>
  <ring radius="5" limit="60"/>
  <animal species="chaser" x="0" y="-5" heading="0"/>
  <animal species="escaper" x="0" y="5" heading="180"/>
</scenario>
