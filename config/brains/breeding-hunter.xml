<?xml version="1.0" encoding="UTF-8"?>
<!-- The brain of `breeding-wolf`. It roams until it sees prey, and a chase soon tires it. -->
<brain version="1" name="breeding-hunter">
  <cortex>
    <sensor name="prey" plot="on"/>
    <sensor name="carcass"/>
    <sensor name="condition" plot="on"/>
    <sensor name="running"/>
    <sensor name="resting"/>
    <sensor name="companions"/>
    <sensor name="goal"/>
  </cortex>
  <hypothalamus>
    <drive name="fatigue" growth="-0.05" start="-3" spread="1" plot="on">
      <input from="running" weight="0.5"/>
      <input from="resting" weight="-0.1"/>
    </drive>
  </hypothalamus>
  <amygdala>
    <!-- Only a wolf that has a territory to herself comes into season. -->
    <emotion name="desire" bias="1" threshold="0.5" rise="15" fall="1"><input from="companions" weight="-1"/></emotion>
  </amygdala>
  <basal-ganglia persistence="0.05">
    <top name="hungry" function="sigmoid" bias="0.95" gain="100"><input from="condition" weight="-1"/></top>
    <intermediate name="prey-in-sight" function="sigmoid" threshold="0.02" gain="400"><input from="prey"/></intermediate>
    <intermediate name="meat-in-sight" function="sigmoid" threshold="0.02" gain="400"><input from="carcass"/></intermediate>

    <bottom name="wander" function="linear" bias="0.3"/>
    <bottom name="chase" function="linear" plot="on"><input from="hungry" times="prey-in-sight" weight="0.5"/></bottom>
    <bottom name="feed" function="linear" plot="on"><input from="meat-in-sight" times="hungry" weight="1.3"/></bottom>
    <bottom name="rest" function="linear"><input from="fatigue"/></bottom>
    <bottom name="travel" function="linear"><input from="goal" weight="1.5"/></bottom>
  </basal-ganglia>
</brain>
