<?xml version="1.0" encoding="UTF-8"?>
<!-- A black-and-white collie, who stalks as a sheepdog does: low, with her eye on the flock. -->
<figure version="1" height="0.55">
  <colour name="coat" rgb="#2f2d33"/>
  <colour name="white" rgb="#f7f4ee"/>
  <colour name="black" rgb="#111113"/>
  <colour name="hazel" rgb="#c98a3a"/>
  <colour name="tongue" rgb="#ea7d8c"/>

  <joint name="body" at="0 0 0.42">
    <joint name="neck" at="0.2 0 0.44">
      <joint name="head" at="0.34 0 0.59">
        <joint name="jaw" at="0.41 0 0.565"/>
        <joint name="ear" at="0.355 0.055 0.665" pair="on"/>
      </joint>
    </joint>
    <joint name="tail" at="-0.3 0 0.47"><joint name="brush" at="-0.44 0 0.44"/></joint>
    <leg name="fore" hip="0.18 0.07 0.4" knee="0.15 0.07 0.23" ankle="0.18 0.07 0.035"/>
    <leg name="hind" hip="-0.21 0.07 0.42" knee="-0.31 0.07 0.17" ankle="-0.28 0.07 0.035"/>
  </joint>
  <eye joint="head" at="0.45 0 0.63"/>

  <tube joint="body" colour="coat" sides="8">
    <ring at="-0.33 0 0.44" radius="0.04 0.045"/>
    <ring at="-0.25 0 0.43" radius="0.095 0.095"/>
    <ring at="-0.1 0 0.43" radius="0.09 0.092" under="white"/>
    <ring at="0.06 0 0.41" radius="0.108 0.125"/>
    <ring at="0.19 0 0.41" radius="0.11 0.132" colour="white"/>
    <ring at="0.29 0 0.41" radius="0.05 0.07"/>
  </tube>
  <tube joint="neck" colour="white" sides="8" rough="0.1">
    <ring at="0.18 0 0.42" radius="0.075 0.08"/>
    <ring at="0.265 0 0.505" radius="0.105 0.115"/>
    <ring at="0.34 0 0.59" radius="0.066 0.07"/>
  </tube>
  <tube joint="tail" colour="coat" seen="middle">
    <ring at="-0.3 0 0.47" radius="0.022"/>
    <ring at="-0.44 0 0.44" radius="0.036 0.046" joint="brush"/>
    <ring at="-0.53 0 0.47" radius="0.034 0.044" joint="brush" colour="white"/>
    <ring at="-0.6 0 0.56" radius="0" joint="brush"/>
  </tube>

  <tube joint="head" colour="coat" sides="8">
    <ring at="0.3 0 0.61" radius="0.045"/>
    <ring at="0.37 0 0.612" radius="0.08 0.076"/>
    <ring at="0.44 0 0.606" radius="0.06 0.06"/>
    <ring at="0.462 0 0.592" radius="0.039 0.036" colour="white"/>
    <ring at="0.54 0 0.583" radius="0.027 0.023"/>
  </tube>
  <!-- The blaze. -->
  <tube joint="head" colour="white" sides="4" seen="near">
    <ring at="0.36 0 0.686" radius="0.006"/>
    <ring at="0.44 0 0.66" radius="0.012 0.009"/>
    <ring at="0.475 0 0.618" radius="0.018 0.009"/>
  </tube>
  <ball joint="head" colour="black" at="0.545 0 0.593" radius="0.017 0.02 0.015" sides="5" seen="near"/>
  <tube joint="jaw" colour="white" sides="4" seen="near">
    <ring at="0.41 0 0.562" radius="0.034 0.018"/>
    <ring at="0.525 0 0.553" radius="0.018 0.008"/>
  </tube>
  <tube joint="jaw" colour="tongue" sides="4" seen="near">
    <ring at="0.46 0 0.572" radius="0.014 0.004"/>
    <ring at="0.53 0 0.565" radius="0.016 0.004"/>
    <ring at="0.548 0 0.535" radius="0.011 0.003"/>
  </tube>
  <ball joint="head" colour="hazel" at="0.442 0.038 0.637" radius="0.014" pair="on" seen="near"/>
  <ball joint="head" colour="black" at="0.449 0.042 0.638" radius="0.008" sides="4" pair="on" seen="near"/>
  <tube joint="ear" colour="coat" sides="4" seen="middle">
    <ring at="0.355 0.05 0.655" radius="0.03 0.016"/>
    <ring at="0.362 0.076 0.725" radius="0.028 0.012"/>
    <ring at="0.41 0.098 0.7" radius="0"/>
  </tube>

  <tube joint="fore-hip" colour="coat" sides="5" seen="middle">
    <ring at="0.17 0.065 0.45" radius="0.036 0.05"/>
    <ring at="0.165 0.078 0.34" radius="0.04 0.055"/>
    <ring at="0.15 0.07 0.23" radius="0.028 0.034" joint="fore-knee" colour="white"/>
    <ring at="0.18 0.07 0.028" radius="0.02" joint="fore-knee"/>
  </tube>
  <ball joint="fore-ankle" colour="white" at="0.195 0.07 0.02" radius="0.04 0.027 0.022" sides="5" seen="near"/>
  <tube joint="hind-hip" colour="coat" sides="5" seen="middle">
    <ring at="-0.235 0.058 0.47" radius="0.036 0.055"/>
    <ring at="-0.21 0.078 0.35" radius="0.046 0.085"/>
    <ring at="-0.245 0.07 0.25" radius="0.03 0.044"/>
    <ring at="-0.31 0.07 0.17" radius="0.021 0.025" joint="hind-knee" colour="white"/>
    <ring at="-0.28 0.07 0.028" radius="0.019" joint="hind-knee"/>
  </tube>
  <ball joint="hind-ankle" colour="white" at="-0.265 0.07 0.02" radius="0.04 0.026 0.022" sides="5" seen="near"/>

  <clip name="stand" seconds="3">
    <keys joint="head" roll="0 12 0 -6" yaw="10 -10"/>
    <keys joint="jaw" pitch="12 18 12 18 12 18 12 18 12 18 12 18 12 18"/>
    <keys joint="tail" pitch="20" yaw="24 -24 24 -24 24 -24 24 -24 24 -24"/>
  </clip>
  <clip name="walk" speed="0.8" stride="0.56" duty="0.62" lift="0.05" footfalls="0.2 0.7 0 0.5">
    <keys joint="body" z="-0.02 -0.013 -0.02 -0.013" yaw="2 -2"/>
    <keys joint="neck" pitch="14 18 14 18"/>
    <keys joint="head" pitch="-12"/>
    <keys joint="jaw" pitch="12"/>
    <keys joint="tail" pitch="10" yaw="-20 20"/>
  </clip>
  <clip name="trot" speed="2.1" stride="0.95" duty="0.42" lift="0.09" footfalls="0.5 0 0 0.5">
    <keys joint="body" at="0.2 0.45 0.7 0.95" z="-0.035 -0.01 -0.035 -0.01"/>
    <keys joint="neck" pitch="16"/>
    <keys joint="head" pitch="-14"/>
    <keys joint="jaw" pitch="16"/>
    <keys joint="ear" pitch="10 -14 10 -14"/>
    <keys joint="tail" pitch="14" yaw="-12 12"/>
  </clip>
  <clip name="gallop" speed="5" stride="1.95" duty="0.24" lift="0.15" footfalls="0.46 0.56 0.1 0">
    <keys joint="body" at="0.15 0.4 0.64 0.9" z="-0.055 0.02 -0.05 0.01" pitch="-8 0 8 0"/>
    <keys joint="neck" at="0.15 0.64" pitch="38 22"/>
    <keys joint="head" pitch="-30"/>
    <keys joint="jaw" pitch="24 16"/>
    <keys joint="ear" pitch="-60 -35"/>
    <keys joint="tail" pitch="14 -10"/>
  </clip>
  <clip name="turn">
    <keys joint="body" roll="-7"/>
    <keys joint="neck" yaw="24"/>
    <keys joint="head" yaw="14"/>
    <keys joint="tail" yaw="-24"/>
  </clip>
  <clip name="graze" seconds="1.2">
    <keys joint="body" pitch="11" z="-0.05"/>
    <keys joint="neck" pitch="80 74 80 76"/>
    <keys joint="head" pitch="-36" roll="8 -8"/>
    <keys joint="jaw" pitch="20 0 20 0"/>
    <keys joint="tail" yaw="20 -20 20 -20"/>
  </clip>
  <clip name="drink" seconds="0.6">
    <keys joint="body" pitch="13" z="-0.06"/>
    <keys joint="neck" pitch="82"/>
    <keys joint="head" pitch="-52 -55 -52 -55"/>
    <keys joint="jaw" pitch="4 18 4 18"/>
  </clip>
  <clip name="lie" seconds="6" planted="off">
    <keys joint="body" z="-0.3 -0.295 -0.3 -0.295" pitch="-4"/>
    <keys joint="neck" pitch="-4" yaw="-10 14"/>
    <keys joint="head" pitch="8"/>
    <keys joint="jaw" pitch="12"/>
    <keys joint="tail" pitch="-24" yaw="30 10 30 10"/>
    <keys joint="fore-hip" pitch="-62"/>
    <keys joint="fore-knee" pitch="-15"/>
    <keys joint="fore-ankle" pitch="80"/>
    <keys joint="hind-hip" pitch="-96" yaw="28"/>
    <keys joint="hind-knee" pitch="22"/>
    <keys joint="hind-ankle" pitch="78"/>
  </clip>
  <clip name="stare" seconds="3">
    <keys joint="neck" pitch="-16"/>
    <keys joint="head" pitch="14" yaw="-3 3"/>
    <keys joint="tail" pitch="35"/>
  </clip>
  <clip name="stalk" seconds="2">
    <keys joint="body" z="-0.1" pitch="7"/>
    <keys joint="neck" pitch="50"/>
    <keys joint="head" pitch="-54"/>
    <keys joint="tail" pitch="-42"/>
  </clip>
  <clip name="fall" seconds="0.9" planted="off">
    <keys joint="body" at="0 0.3 0.75 0.88 1" roll="0 12 92 84 87" z="0 -0.08 -0.315 -0.3 -0.315" pitch="0 12 0 0 0"/>
    <keys joint="neck" pitch="0 25" yaw="0 10 -8"/>
    <keys joint="tail" pitch="0 -30" yaw="0 14"/>
    <keys joint="fore-hip" pitch="0 10 -25"/>
    <keys joint="hind-hip" pitch="0 -25 5"/>
  </clip>
</figure>
