<?xml version="1.0" encoding="UTF-8"?>
<!-- A wolf with a brain of its own stalks 37 sheep, chases, catches, feeds and rests. -->
<scenario version="1" seed="1" duration="180" tick-rate="30">
  <field width="200" depth="160" relief="4" hill-width="60"/>
  <weather temperature="12" wind-speed="1.5" wind-from="250"/>

  <water x="40" y="30" radius="8"/>
  <rock x="-20" y="22" radius="3"/>
  <rock x="48" y="-18" radius="2"/>
  <wall x1="10" y1="-34" x2="50" y2="-40"/>

  <herd species="sheep" count="37" x="0" y="0" radius="19"/>
  <animal species="wolf" x="-62" y="-10" heading="0"/>
</scenario>
