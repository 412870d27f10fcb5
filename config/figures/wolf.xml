<?xml version="1.0" encoding="UTF-8"?>
<!-- A grey wolf. For a meat-eater, the clip "graze" is feeding at a carcass. -->
<figure version="1" height="0.8">
  <colour name="coat" rgb="#8a8c92"/>
  <colour name="saddle" rgb="#55575f"/>
  <colour name="pale" rgb="#dcd9d2"/>
  <colour name="shank" rgb="#a6a39e"/>
  <colour name="black" rgb="#1b1b1f"/>
  <colour name="amber" rgb="#ffc430"/>

  <joint name="body" at="0 0 0.6">
    <joint name="neck" at="0.28 0 0.62">
      <joint name="head" at="0.52 0 0.76">
        <joint name="jaw" at="0.61 0 0.715"/>
        <joint name="ear" at="0.54 0.06 0.84" pair="on"/>
      </joint>
    </joint>
    <joint name="tail" at="-0.44 0 0.67"><joint name="brush" at="-0.6 0 0.53"/></joint>
    <leg name="fore" hip="0.25 0.09 0.58" knee="0.21 0.09 0.33" ankle="0.25 0.09 0.045"/>
    <leg name="hind" hip="-0.31 0.09 0.6" knee="-0.45 0.09 0.24" ankle="-0.41 0.09 0.045"/>
  </joint>
  <eye joint="head" at="0.65 0 0.8"/>

  <tube joint="body" colour="coat" over="saddle" under="pale" sides="10">
    <ring at="-0.47 0 0.63" radius="0.05 0.06"/>
    <ring at="-0.36 0 0.62" radius="0.13 0.13"/>
    <ring at="-0.16 0 0.625" radius="0.125 0.13"/>
    <ring at="0.08 0 0.585" radius="0.155 0.18"/>
    <ring at="0.28 0 0.59" radius="0.155 0.195"/>
    <ring at="0.4 0 0.59" radius="0.07 0.1"/>
  </tube>
  <!-- The ruff. -->
  <tube joint="neck" colour="coat" over="saddle" under="pale" sides="8" rough="0.1" seen="middle">
    <ring at="0.23 0 0.6" radius="0.1 0.11"/>
    <ring at="0.39 0 0.675" radius="0.145 0.165"/>
    <ring at="0.53 0 0.765" radius="0.095 0.1"/>
  </tube>
  <tube joint="tail" colour="saddle" seen="middle">
    <ring at="-0.43 0 0.68" radius="0.03"/>
    <ring at="-0.6 0 0.53" radius="0.062" joint="brush"/>
    <ring at="-0.68 0 0.41" radius="0.055" joint="brush" colour="black"/>
    <ring at="-0.74 0 0.29" radius="0" joint="brush"/>
  </tube>

  <tube joint="head" colour="coat" under="pale" sides="8">
    <ring at="0.48 0 0.775" radius="0.06"/>
    <ring at="0.56 0 0.775" radius="0.118 0.104"/>
    <ring at="0.645 0 0.765" radius="0.07 0.068"/>
    <ring at="0.68 0 0.748" radius="0.052 0.048" colour="shank" under="pale"/>
    <ring at="0.79 0 0.733" radius="0.036 0.031"/>
  </tube>
  <ball joint="head" colour="black" at="0.795 0 0.743" radius="0.02 0.023 0.018" sides="5" seen="near"/>
  <tube joint="jaw" colour="pale" sides="4" seen="near">
    <ring at="0.61 0 0.712" radius="0.042 0.024"/>
    <ring at="0.775 0 0.7" radius="0.02 0.01"/>
  </tube>
  <tube joint="head" colour="pale" sides="4" pair="on" seen="near">
    <ring at="0.61 0.05 0.74" radius="0.035 0.04"/>
    <ring at="0.5 0.15 0.71" radius="0"/>
  </tube>
  <ball joint="head" colour="amber" at="0.646 0.048 0.803" radius="0.018 0.016 0.011" pair="on" seen="near"/>
  <ball joint="head" colour="black" at="0.656 0.053 0.804" radius="0.008" sides="4" pair="on" seen="near"/>
  <tube joint="ear" colour="saddle" sides="4" seen="middle">
    <ring at="0.54 0.06 0.83" radius="0.04 0.026"/>
    <ring at="0.545 0.085 0.955" radius="0"/>
  </tube>

  <tube joint="fore-hip" colour="coat" sides="5" seen="middle">
    <ring at="0.26 0.085 0.64" radius="0.045 0.07"/>
    <ring at="0.24 0.1 0.48" radius="0.052 0.075"/>
    <ring at="0.21 0.09 0.33" radius="0.036 0.044" joint="fore-knee" colour="shank"/>
    <ring at="0.25 0.09 0.035" radius="0.025" joint="fore-knee"/>
  </tube>
  <ball joint="fore-ankle" colour="pale" at="0.27 0.09 0.026" radius="0.054 0.036 0.028" sides="5" seen="near"/>
  <tube joint="hind-hip" colour="coat" sides="5" seen="middle">
    <ring at="-0.34 0.075 0.67" radius="0.045 0.07"/>
    <ring at="-0.3 0.1 0.5" radius="0.058 0.11"/>
    <ring at="-0.35 0.09 0.36" radius="0.038 0.055"/>
    <ring at="-0.45 0.09 0.24" radius="0.027 0.032" joint="hind-knee" colour="shank"/>
    <ring at="-0.41 0.09 0.035" radius="0.024" joint="hind-knee"/>
  </tube>
  <ball joint="hind-ankle" colour="pale" at="-0.39 0.09 0.026" radius="0.052 0.034 0.028" sides="5" seen="near"/>

  <clip name="stand" seconds="7">
    <keys joint="neck" pitch="4 8 2 6" yaw="0 12 0 -12"/>
    <keys joint="head" yaw="0 16 0 -16"/>
    <keys joint="tail" pitch="-10" yaw="8 -8 8 -8"/>
  </clip>
  <clip name="walk" speed="1" stride="0.8" duty="0.62" lift="0.07" footfalls="0.2 0.7 0 0.5">
    <keys joint="body" z="-0.03 -0.02 -0.03 -0.02" yaw="2 -2"/>
    <keys joint="neck" pitch="22 25 22 25"/>
    <keys joint="head" pitch="-16"/>
    <keys joint="tail" yaw="-10 10"/>
  </clip>
  <clip name="trot" speed="2.6" stride="1.3" duty="0.43" lift="0.12" footfalls="0.5 0 0 0.5">
    <keys joint="body" at="0.2 0.45 0.7 0.95" z="-0.05 -0.02 -0.05 -0.02"/>
    <keys joint="neck" pitch="20"/>
    <keys joint="head" pitch="-16"/>
    <keys joint="tail" pitch="22 28 22 28"/>
  </clip>
  <clip name="gallop" speed="6" stride="2.6" duty="0.25" lift="0.2" footfalls="0.46 0.56 0.1 0">
    <keys joint="body" at="0.15 0.4 0.64 0.9" z="-0.08 0.01 -0.07 0" pitch="-7 0 7 0"/>
    <keys joint="neck" at="0.15 0.64" pitch="30 16"/>
    <keys joint="head" pitch="-22"/>
    <keys joint="jaw" pitch="22 14"/>
    <keys joint="ear" pitch="-45"/>
    <keys joint="tail" pitch="48 28"/>
    <keys joint="brush" pitch="0 22 10 -10"/>
  </clip>
  <clip name="turn">
    <keys joint="body" roll="-6"/>
    <keys joint="neck" yaw="22"/>
    <keys joint="head" yaw="14"/>
    <keys joint="tail" yaw="-22"/>
  </clip>
  <clip name="graze" seconds="1.6">
    <keys joint="body" pitch="11" z="-0.08" x="0.02 0.02 -0.05 -0.02"/>
    <keys joint="neck" pitch="58 60 46 52"/>
    <keys joint="head" pitch="-18" roll="0 0 22 -22 14 0"/>
    <keys joint="jaw" pitch="28 0 0 8"/>
    <keys joint="ear" pitch="-25"/>
  </clip>
  <clip name="drink" seconds="0.7">
    <keys joint="body" pitch="13" z="-0.09"/>
    <keys joint="neck" pitch="66"/>
    <keys joint="head" pitch="-32 -35 -32 -35"/>
    <keys joint="jaw" pitch="4 16 4 16"/>
  </clip>
  <clip name="lie" seconds="8" planted="off">
    <keys joint="body" z="-0.44 -0.434 -0.44 -0.434" pitch="-4"/>
    <keys joint="neck" pitch="-12" yaw="-10 14"/>
    <keys joint="head" pitch="16"/>
    <keys joint="tail" pitch="26" yaw="35"/>
    <keys joint="brush" pitch="22" yaw="35"/>
    <keys joint="fore-hip" pitch="-62"/>
    <keys joint="fore-knee" pitch="-15"/>
    <keys joint="fore-ankle" pitch="80"/>
    <keys joint="hind-hip" pitch="-98" yaw="28"/>
    <keys joint="hind-knee" pitch="22"/>
    <keys joint="hind-ankle" pitch="80"/>
  </clip>
  <clip name="stare" seconds="3">
    <keys joint="neck" pitch="-22"/>
    <keys joint="head" pitch="18" yaw="-3 3"/>
    <keys joint="ear" pitch="12"/>
    <keys joint="tail" pitch="35"/>
  </clip>
  <clip name="stalk" seconds="2">
    <keys joint="body" z="-0.12" pitch="4"/>
    <keys joint="neck" pitch="36"/>
    <keys joint="head" pitch="-38"/>
    <keys joint="ear" pitch="12"/>
    <keys joint="tail" pitch="14" yaw="-4 4"/>
  </clip>
  <clip name="fall" seconds="1" planted="off">
    <keys joint="body" at="0 0.3 0.75 0.88 1" roll="0 12 92 84 87" z="0 -0.12 -0.46 -0.44 -0.46" pitch="0 12 0 0 0"/>
    <keys joint="neck" pitch="0 15" yaw="0 10 -8"/>
    <keys joint="jaw" pitch="0 14"/>
    <keys joint="tail" yaw="0 14"/>
    <keys joint="fore-hip" pitch="0 10 -25"/>
    <keys joint="hind-hip" pitch="0 -25 5"/>
  </clip>
</figure>
