<?xml version="1.0" encoding="UTF-8"?>
<!-- A black-faced ewe in full fleece. Metres, seconds and degrees, with x forward, y to her left and
     z up. docs/figures.md explains each value. -->
<figure version="1" height="0.75">
  <colour name="wool" rgb="#f6f0e0"/>
  <colour name="belly" rgb="#e0d5bc"/>
  <colour name="face" rgb="#3d3639"/>
  <colour name="muzzle" rgb="#5c5052"/>
  <colour name="hoof" rgb="#1f1b1c"/>
  <colour name="white" rgb="#ffffff"/>

  <joint name="body" at="0 0 0.52">
    <joint name="neck" at="0.27 0 0.54">
      <joint name="head" at="0.47 0 0.75">
        <joint name="jaw" at="0.55 0 0.7"/>
        <joint name="ear" at="0.49 0.06 0.79" pair="on"/>
      </joint>
    </joint>
    <joint name="tail" at="-0.4 0 0.62"/>
    <leg name="fore" hip="0.23 0.11 0.44" knee="0.245 0.11 0.22" ankle="0.23 0.11 0.045"/>
    <leg name="hind" hip="-0.24 0.11 0.46" knee="-0.31 0.11 0.24" ankle="-0.28 0.11 0.045"/>
  </joint>
  <eye joint="head" at="0.57 0 0.79"/>

  <ball joint="body" colour="wool" under="belly" at="-0.01 0 0.5" radius="0.44 0.245 0.235" sides="11" rough="0.07"/>
  <!-- Locks of wool break the outline. -->
  <ball joint="body" colour="wool" at="0.19 0.115 0.5" radius="0.17 0.135 0.18" rough="0.08" pair="on" seen="near"/>
  <ball joint="body" colour="wool" at="-0.03 0.13 0.56" radius="0.16 0.135 0.15" rough="0.08" pair="on" seen="near"/>
  <ball joint="body" colour="wool" at="-0.25 0.11 0.51" radius="0.18 0.14 0.19" rough="0.08" pair="on" seen="near"/>
  <ball joint="body" colour="wool" at="0.14 0 0.64" radius="0.18 0.14 0.12" rough="0.08" seen="near"/>
  <ball joint="body" colour="wool" at="-0.17 0 0.64" radius="0.19 0.14 0.12" rough="0.08" seen="near"/>
  <ball joint="tail" colour="wool" at="-0.44 0 0.56" radius="0.065 0.055 0.085" rough="0.05" seen="near"/>
  <tube joint="neck" colour="wool" sides="8" rough="0.08" seen="middle">
    <ring at="0.17 0 0.44" radius="0.07"/>
    <ring at="0.26 0 0.52" radius="0.17 0.16"/>
    <ring at="0.38 0 0.64" radius="0.15 0.15"/>
    <ring at="0.47 0 0.745" radius="0.1"/>
  </tube>

  <tube joint="head" colour="face" sides="7">
    <ring at="0.45 0 0.78" radius="0.05"/>
    <ring at="0.52 0 0.765" radius="0.08 0.085"/>
    <ring at="0.6 0 0.735" radius="0.064 0.068"/>
    <ring at="0.68 0 0.695" radius="0.046 0.044" colour="muzzle"/>
    <ring at="0.712 0 0.678" radius="0.028 0.024"/>
  </tube>
  <tube joint="jaw" colour="muzzle" sides="4" seen="near">
    <ring at="0.55 0 0.69" radius="0.04 0.025"/>
    <ring at="0.68 0 0.648" radius="0.028 0.014"/>
  </tube>
  <ball joint="head" colour="wool" at="0.495 0 0.835" radius="0.075 0.07 0.048" rough="0.1" seen="near"/>
  <ball joint="head" colour="white" at="0.575 0.057 0.778" radius="0.02" pair="on" seen="near"/>
  <ball joint="head" colour="hoof" at="0.582 0.067 0.779" radius="0.012" sides="5" pair="on" seen="near"/>
  <tube joint="ear" colour="face" sides="4" seen="middle">
    <ring at="0.49 0.06 0.79" radius="0.012 0.016"/>
    <ring at="0.485 0.135 0.78" radius="0.014 0.032"/>
    <ring at="0.48 0.2 0.755" radius="0"/>
  </tube>

  <tube joint="fore-hip" colour="wool" seen="near">
    <ring at="0.23 0.11 0.47" radius="0.07 0.09"/>
    <ring at="0.24 0.11 0.28" radius="0.05 0.055"/>
  </tube>
  <tube joint="fore-knee" colour="face" sides="5" seen="middle">
    <ring at="0.235 0.11 0.37" radius="0.034" joint="fore-hip"/>
    <ring at="0.245 0.11 0.22" radius="0.03"/>
    <ring at="0.23 0.11 0.035" radius="0.023"/>
  </tube>
  <tube joint="fore-ankle" colour="hoof" sides="5" seen="near">
    <ring at="0.232 0.11 0.05" radius="0.026"/>
    <ring at="0.236 0.11 0" radius="0.03 0.036"/>
  </tube>
  <tube joint="hind-hip" colour="wool" seen="near">
    <ring at="-0.24 0.11 0.49" radius="0.08 0.12"/>
    <ring at="-0.295 0.11 0.29" radius="0.05 0.06"/>
  </tube>
  <tube joint="hind-knee" colour="face" sides="5" seen="middle">
    <ring at="-0.265 0.11 0.38" radius="0.036" joint="hind-hip"/>
    <ring at="-0.31 0.11 0.24" radius="0.031"/>
    <ring at="-0.28 0.11 0.035" radius="0.023"/>
  </tube>
  <tube joint="hind-ankle" colour="hoof" sides="5" seen="near">
    <ring at="-0.278 0.11 0.05" radius="0.026"/>
    <ring at="-0.274 0.11 0" radius="0.03 0.036"/>
  </tube>

  <clip name="stand" seconds="9">
    <keys joint="neck" pitch="10 14 8 12" yaw="0 12 0 -10"/>
    <keys joint="head" pitch="-6" yaw="0 14 0 -12"/>
    <keys joint="ear.left" at="0.3 0.32 0.35" roll="0 35 0"/>
    <keys joint="tail" at="0.7 0.72 0.74 0.76" roll="0 30 -30 0"/>
  </clip>
  <!-- Footfalls are left fore, right fore, left hind, right hind. -->
  <clip name="walk" speed="0.6" stride="0.56" duty="0.64" lift="0.06" footfalls="0.25 0.75 0 0.5">
    <keys joint="body" z="-0.02 -0.01 -0.02 -0.01" roll="1.5 -1.5"/>
    <keys joint="neck" pitch="16 21 16 21"/>
    <keys joint="head" pitch="-12"/>
    <keys joint="tail" roll="10 -10"/>
  </clip>
  <clip name="trot" speed="1.8" stride="0.9" duty="0.44" lift="0.1" footfalls="0.5 0 0 0.5">
    <keys joint="body" at="0.2 0.45 0.7 0.95" z="-0.035 0 -0.035 0"/>
    <keys joint="neck" pitch="6 10 6 10"/>
    <keys joint="head" pitch="-10"/>
    <keys joint="ear" roll="15 -10 15 -10"/>
  </clip>
  <clip name="gallop" speed="4" stride="1.55" duty="0.28" lift="0.16" footfalls="0.42 0.54 0 0.1">
    <keys joint="body" at="0.15 0.4 0.62 0.9" z="-0.04 0.01 -0.03 0.05" pitch="-8 0 8 0"/>
    <keys joint="neck" pitch="18 24 14 10"/>
    <keys joint="head" pitch="-22"/>
    <keys joint="ear" yaw="40" roll="25 -5"/>
    <keys joint="tail" pitch="70 35"/>
  </clip>
  <clip name="turn">
    <keys joint="body" roll="-4"/>
    <keys joint="neck" yaw="24"/>
    <keys joint="head" yaw="14"/>
  </clip>
  <clip name="lower-head">
    <keys joint="body" pitch="4"/>
    <keys joint="fore-hip" z="0.012"/>
    <keys joint="neck" pitch="72" z="-0.03"/>
    <keys joint="head" pitch="-42"/>
  </clip>
  <clip name="graze" seconds="3">
    <keys joint="body" pitch="6" z="-0.015"/>
    <keys joint="fore-hip" z="0.038"/>
    <keys joint="neck" pitch="92 89 92 89 92 90 92 87" yaw="-9 9"/>
    <keys joint="neck" x="0.03" z="-0.03"/>
    <keys joint="head" pitch="-50 -59 -50 -59 -50 -57 -50 -60"/>
    <keys joint="jaw" pitch="12 0 12 0 12 0 12 0 12 0 12 0"/>
    <keys joint="ear" roll="-12"/>
    <keys joint="tail" at="0.5 0.56 0.62 0.68" roll="0 30 -30 0"/>
  </clip>
  <clip name="drink" seconds="1">
    <keys joint="body" pitch="10" z="-0.04" x="0.03"/>
    <keys joint="fore-hip" z="0.05"/>
    <keys joint="neck" pitch="84 83" x="0.03" z="-0.02"/>
    <keys joint="head" pitch="-66"/>
    <keys joint="jaw" pitch="0 5 0 5"/>
    <keys joint="ear" yaw="25 10"/>
  </clip>
  <clip name="lie" seconds="7" planted="off">
    <keys joint="body" z="-0.3 -0.295 -0.3 -0.295"/>
    <keys joint="neck" pitch="8" yaw="12 20"/>
    <keys joint="head" pitch="-4" yaw="10"/>
    <keys joint="ear" roll="-18"/>
    <keys joint="fore-hip" pitch="-66"/>
    <keys joint="fore-knee" pitch="152"/>
    <keys joint="hind-hip" pitch="35" yaw="14"/>
    <keys joint="hind-knee" pitch="-112" yaw="20"/>
  </clip>
  <clip name="ruminate" like="lie">
    <keys joint="jaw" pitch="2 14 2 14 2 14 2 14 2 14 2 14 2 14 2 14" yaw="-12 12 -12 12 -12 12 -12 12 -12 12 -12 12 -12 12 -12 12"/>
  </clip>
  <clip name="stare" seconds="3">
    <keys joint="body" pitch="-3"/>
    <keys joint="neck" pitch="-20" z="0.04"/>
    <keys joint="head" pitch="8" yaw="-4 4"/>
    <keys joint="ear" roll="38" yaw="-15"/>
  </clip>
  <clip name="fall" seconds="1.1" planted="off">
    <keys joint="body" at="0 0.3 0.75 0.88 1" roll="0 12 92 82 86" z="0 -0.1 -0.3 -0.28 -0.3" pitch="0 14 0 0 0"/>
    <keys joint="neck" pitch="0 10 25" yaw="0 10 -28"/>
    <keys joint="head" pitch="0 -25"/>
    <keys joint="fore-hip" pitch="0 -40 -20"/>
    <keys joint="fore-knee" pitch="0 80 25"/>
    <keys joint="hind-hip" pitch="0 5 20"/>
  </clip>
</figure>
