<?xml version="1.0" encoding="UTF-8"?>
<!-- The brain of a wolf. Its `prey` and `carcass` are 1 at no distance, and 0 at the limit of sight. -->
<brain version="1" name="hunter">
  <cortex>
    <sensor name="prey" plot="on"/>
    <sensor name="carcass"/>
    <sensor name="fear-scent"/>
    <sensor name="water-known"/>
    <sensor name="chewing"/>
    <sensor name="swallowing"/>
    <sensor name="running"/>
    <sensor name="resting"/>
    <sensor name="heat"/>
    <sensor name="strength" plot="on"/>
    <sensor name="gaining"/>
    <sensor name="goal"/>
  </cortex>

  <hypothalamus>
    <drive name="hunger" growth="0.004" start="1.8" spread="0.4" plot="on">
      <input from="chewing" weight="-0.08"/>
    </drive>
    <drive name="thirst" growth="0" start="-2" spread="0.5">
      <input from="water-known" weight="0.002"/>
      <input from="heat" times="water-known" weight="0.004"/>
      <input from="swallowing" weight="-0.12"/>
    </drive>
    <!-- A long chase or a large meal brings on a rest. -->
    <drive name="fatigue" growth="0.003" start="-3" spread="0.5" plot="on">
      <input from="running" weight="0.2"/>
      <input from="chewing" weight="0.05"/>
      <input from="resting" weight="-0.025"/>
    </drive>
  </hypothalamus>

  <amygdala>
    <!-- The heat of the hunt: frightened prey, close by, to a hungry wolf. -->
    <emotion name="anger" threshold="0.9" rise="1" fall="5" plot="on">
      <input from="hunger" times="prey" weight="1"/>
      <input from="hunger" times="fear-scent" weight="0.3"/>
    </emotion>
    <!-- A chase is hopeless when the wolf is spent, or runs and runs and gains nothing. -->
    <emotion name="disgust" function="cosine" power="2" rise="0" fall="10" plot="on">
      <input from="strength"/>
    </emotion>
    <emotion name="sadness" threshold="0.4" rise="10" fall="20" plot="on">
      <input from="running" weight="1"/>
      <input from="running" times="gaining" weight="-3"/>
    </emotion>
  </amygdala>

  <basal-ganglia persistence="0.15">
    <top name="hunt">
      <input from="hunger" weight="1"/>
      <input from="fatigue" weight="-0.4"/>
      <input from="disgust" weight="-0.4"/>
      <input from="sadness" weight="-0.4"/>
    </top>
    <top name="eat" function="sigmoid" threshold="0.15" gain="20"><input from="hunger" weight="1"/></top>
    <top name="quench"><input from="thirst" weight="1"/></top>
    <top name="recover">
      <input from="fatigue" weight="1"/>
      <input from="disgust" weight="0.4"/>
    </top>

    <intermediate name="prey-in-sight" function="sigmoid" threshold="0.02" gain="400"><input from="prey" weight="1"/></intermediate>
    <intermediate name="prey-in-range" function="sigmoid" threshold="0.88" gain="100"><input from="prey" weight="1"/></intermediate>
    <intermediate name="meat-near" function="sigmoid" threshold="0.6" gain="30"><input from="carcass" weight="1"/></intermediate>
    <intermediate name="pursue">
      <input from="hunt" weight="1"/>
      <input from="meat-near" weight="-1"/>
    </intermediate>
    <intermediate name="seek-water" bias="-0.1">
      <input from="quench" times="water-known" weight="1"/>
      <input from="swallowing" weight="0.3"/>
    </intermediate>

    <bottom name="wander" bias="0.2"/>
    <bottom name="stalk" plot="on">
      <input from="pursue" times="prey-in-sight" weight="1"/>
      <input from="prey-in-range" weight="-1"/>
    </bottom>
    <bottom name="chase" plot="on"><input from="pursue" times="prey-in-range" weight="1.3"/></bottom>
    <bottom name="feed"><input from="eat" times="meat-near" weight="0.8"/></bottom>
    <bottom name="drink"><input from="seek-water" weight="1"/></bottom>
    <bottom name="rest"><input from="recover" weight="1.1"/></bottom>
    <bottom name="travel" function="linear"><input from="goal" weight="1"/></bottom>
  </basal-ganglia>
</brain>
