<?xml version="1.0" encoding="UTF-8"?>
<!-- Deer and sheep share a valley with a pair of wolves, on a summer evening as the wind rises. -->
<scenario version="1" seed="1" duration="300" tick-rate="30">
  <field width="400" depth="300" relief="22" hill-width="130"/>
  <weather temperature="11" day="190" hour="18" wind-speed="0.5" wind-from="200"/>
  <event at="60" set="weather.wind-speed" value="3"/>

  <water x="10" y="45" radius="12"/>
  <rock x="-40" y="-10" radius="4"/>
  <rock x="70" y="20" radius="3"/>
  <fence x1="60" y1="-70" x2="140" y2="-40"/>

  <herd name="flock" species="sheep" count="60" x="50" y="-10" radius="26"/>
  <herd name="stags" species="deer" count="25" x="-40" y="30" radius="22"/>
  <herd name="pack" species="wolf" count="2" x="-130" y="-50" radius="5"/>
</scenario>
