<?xml version="1.0" encoding="UTF-8"?>
<!-- The brain of a sheep or a deer. docs/model.md has the equations. -->
<brain version="1" name="grazer">
  <cortex>
    <sensor name="flight-zone" plot="on"/>
    <sensor name="companions"/>
    <sensor name="flock-afar"/>
    <sensor name="crowding"/>
    <sensor name="fear-scent" plot="on"/>
    <sensor name="anger-scent"/>
    <sensor name="joy-scent"/>
    <sensor name="water-scent"/>
    <sensor name="food-scent"/>
    <sensor name="water-known"/>
    <sensor name="chewing"/>
    <sensor name="swallowing"/>
    <sensor name="fullness"/>
    <sensor name="running"/>
    <sensor name="roaming"/>
    <sensor name="heat"/>
    <sensor name="boldness"/>
    <sensor name="goal"/>
  </cortex>

  <!-- Growth and weights are per second. A drive's growth over the weight that lowers it is the
       share of the day that it claims. -->
  <hypothalamus>
    <drive name="hunger" growth="0.0035" start="0.6" spread="0.6" plot="on">
      <input from="chewing" weight="-0.01"/>
    </drive>
    <drive name="thirst" growth="0" start="-1.5" spread="1" plot="on">
      <!-- With no water in the field, the grass is taken to supply it. -->
      <input from="water-known" weight="0.002"/>
      <input from="heat" times="water-known" weight="0.004"/>
      <input from="swallowing" weight="-0.12"/>
    </drive>
    <drive name="curiosity" growth="0.009" start="-1.2" spread="1">
      <input from="boldness" weight="0.0015"/>
      <input from="roaming" weight="-0.035"/>
    </drive>
    <!-- In season an animal is restless, and seeks close company, which relieves it. -->
    <drive name="sexual" growth="0.0013" start="-1" spread="1.5">
      <input from="roaming" times="companions" weight="-0.004"/>
      <input from="crowding" weight="-0.2"/>
    </drive>
  </hypothalamus>

  <amygdala>
    <emotion name="fear" threshold="0.4" rise="0.3" fall="8" plot="on">
      <input from="flight-zone" weight="1"/>
      <input from="flight-zone" times="boldness" weight="-0.1"/>
      <input from="fear-scent" weight="0.8"/>
      <input from="running" weight="0.1"/>
      <input from="companions" weight="-0.1"/>
    </emotion>
    <emotion name="distress" bias="0.8" threshold="0.4" rise="5" fall="3">
      <input from="companions" weight="-0.8"/>
    </emotion>
    <emotion name="anger" threshold="0.9" rise="1" fall="10" plot="on">
      <input from="hunger" weight="0.55"/>
      <input from="thirst" weight="0.55"/>
      <input from="crowding" weight="0.4"/>
      <input from="anger-scent" weight="0.1"/>
      <input from="fear" weight="-1"/>
    </emotion>
    <emotion name="joy" threshold="0.35" rise="2" fall="6">
      <input from="companions" weight="0.5"/>
      <input from="joy-scent" weight="0.1"/>
      <input from="hunger" weight="-0.4"/>
      <input from="thirst" weight="-0.4"/>
      <input from="fear" weight="-2"/>
    </emotion>
    <emotion name="desire" threshold="0.85" gain="20" rise="5" fall="5">
      <input from="sexual" weight="1"/>
      <input from="fear" weight="-2"/>
    </emotion>
  </amygdala>

  <!-- Top nodes weigh needs against danger, intermediate nodes add what the place offers, and bottom
       nodes compete to be the action. -->
  <basal-ganglia persistence="0.15">
    <top name="feed">
      <input from="hunger" weight="1"/>
      <input from="distress" times="flock-afar" weight="-0.4"/>
      <input from="fear" weight="-1.5"/>
      <input from="flight-zone" weight="-0.7"/>
    </top>
    <top name="quench">
      <input from="thirst" weight="1.2"/>
      <input from="fear" weight="-1.5"/>
      <input from="flight-zone" weight="-0.7"/>
    </top>
    <top name="digest">
      <input from="fullness" weight="2"/>
      <input from="fear" weight="-3"/>
      <input from="distress" times="flock-afar" weight="-1"/>
      <input from="flight-zone" weight="-2"/>
    </top>
    <top name="explore">
      <input from="curiosity" weight="0.8"/>
      <input from="sexual" weight="0.25"/>
      <input from="distress" times="flock-afar" weight="1"/>
      <input from="fear" weight="-1.5"/>
      <input from="flight-zone" weight="-0.7"/>
    </top>
    <top name="survive">
      <input from="fear" weight="1.5"/>
      <input from="flight-zone" weight="0.7"/>
    </top>

    <intermediate name="forage" bias="-0.05">
      <input from="feed" weight="1"/>
      <input from="food-scent" weight="0.05"/>
    </intermediate>
    <intermediate name="seek-water" bias="-0.1">
      <input from="quench" times="water-known" weight="1"/>
      <input from="water-scent" weight="0.1"/>
      <input from="swallowing" weight="0.1"/>
    </intermediate>
    <intermediate name="lie-down"><input from="digest" weight="1"/></intermediate>
    <intermediate name="move"><input from="explore" weight="1"/></intermediate>
    <intermediate name="escape"><input from="survive" weight="1"/></intermediate>

    <bottom name="graze" plot="on"><input from="forage" weight="1"/></bottom>
    <bottom name="drink" plot="on"><input from="seek-water" weight="1"/></bottom>
    <bottom name="ruminate"><input from="lie-down" weight="1"/></bottom>
    <bottom name="wander"><input from="move" weight="1"/></bottom>
    <!-- A goal outranks every drive, and yields to fear. -->
    <bottom name="travel" function="linear">
      <input from="goal" weight="1"/>
      <input from="fear" weight="-1.2"/>
      <input from="flight-zone" weight="-0.7"/>
    </bottom>
    <bottom name="flee" plot="on"><input from="escape" weight="1"/></bottom>
  </basal-ganglia>
</brain>
