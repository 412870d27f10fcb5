<?xml version="1.0" encoding="UTF-8"?>
<!-- The six emotions of Bian and Liu's chaser: their eq. 1 to 6, with every power 1. -->
<brain version="1" name="chaser">
  <cortex>
    <sensor name="ring-gap"/>
    <sensor name="ring-clock"/>
    <sensor name="rival-speed"/>
    <sensor name="strength"/>
    <!-- For plots: the gap in metres, on a ring of 5 m, and strength in kilojoules. -->
    <sensor name="distance" sense="ring-gap" weight="15.708"/>
    <sensor name="kilojoules" sense="strength" weight="10"/>
  </cortex>

  <amygdala>
    <emotion name="joy" function="cosine" rise="0" fall="0" plot="on"><input from="ring-gap"/></emotion>
    <emotion name="fear" function="sine" rise="0" fall="0" plot="on"><input from="ring-gap" times="ring-clock"/></emotion>
    <emotion name="surprise" function="sine" rise="0" fall="0" plot="on"><input from="rival-speed"/></emotion>
    <emotion name="anger" function="sine" rise="0" fall="0" plot="on"><input from="ring-gap" times="ring-clock"/></emotion>
    <emotion name="sadness" function="cosine" rise="0" fall="0" plot="on"><input from="strength"/></emotion>
    <emotion name="disgust" function="cosine" rise="0" fall="0" plot="on"><input from="strength"/></emotion>
  </amygdala>

  <basal-ganglia persistence="0">
    <!-- The game is on while there is a rival, and time left. -->
    <top name="rival" function="sigmoid" threshold="0.01" gain="1000"><input from="ring-gap"/></top>
    <top name="time-up" function="sigmoid" threshold="0.999" gain="1000"><input from="ring-clock"/></top>
    <bottom name="stand" function="linear" bias="0.5"/>
    <bottom name="chase" function="linear">
      <input from="rival"/>
      <input from="time-up" weight="-1"/>
    </bottom>
  </basal-ganglia>
</brain>
