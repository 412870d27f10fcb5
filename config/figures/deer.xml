<?xml version="1.0" encoding="UTF-8"?>
<!-- A young stag, who shows his white tail when he is alarmed. -->
<figure version="1" height="1.2">
  <colour name="coat" rgb="#b5733c"/>
  <colour name="shank" rgb="#8a5730"/>
  <colour name="cream" rgb="#f2e6cf"/>
  <colour name="antler" rgb="#e3d3b0"/>
  <colour name="black" rgb="#221c1a"/>

  <joint name="body" at="0 0 0.82">
    <joint name="neck" at="0.33 0 0.82">
      <joint name="head" at="0.58 0 1.24">
        <joint name="jaw" at="0.65 0 1.2"/>
        <joint name="ear" at="0.56 0.05 1.29" pair="on"/>
      </joint>
    </joint>
    <joint name="tail" at="-0.5 0 0.94"/>
    <leg name="fore" hip="0.3 0.1 0.76" knee="0.32 0.1 0.38" ankle="0.3 0.1 0.06"/>
    <leg name="hind" hip="-0.33 0.1 0.82" knee="-0.47 0.1 0.42" ankle="-0.42 0.1 0.06"/>
  </joint>
  <eye joint="head" at="0.67 0 1.28"/>

  <tube joint="body" colour="cream" sides="8">
    <ring at="-0.54 0 0.86" radius="0.06 0.07"/>
    <ring at="-0.47 0 0.85" radius="0.135 0.14" colour="coat" under="cream"/>
    <ring at="-0.33 0 0.84" radius="0.165 0.165"/>
    <ring at="-0.1 0 0.815" radius="0.165 0.165"/>
    <ring at="0.18 0 0.8" radius="0.175 0.2"/>
    <ring at="0.36 0 0.82" radius="0.145 0.18"/>
    <ring at="0.46 0 0.83" radius="0.06 0.09"/>
  </tube>
  <tube joint="neck" colour="coat" under="cream" sides="7">
    <ring at="0.27 0 0.74" radius="0.06 0.07"/>
    <ring at="0.34 0 0.83" radius="0.11 0.145"/>
    <ring at="0.47 0 1" radius="0.08 0.105"/>
    <ring at="0.58 0 1.25" radius="0.058 0.066"/>
  </tube>
  <tube joint="tail" colour="coat" under="cream" sides="4" seen="middle">
    <ring at="-0.49 0 0.95" radius="0.025"/>
    <ring at="-0.59 0 0.88" radius="0.05 0.028"/>
    <ring at="-0.65 0 0.78" radius="0"/>
  </tube>

  <tube joint="head" colour="coat" under="cream" sides="7">
    <ring at="0.52 0 1.265" radius="0.04"/>
    <ring at="0.6 0 1.26" radius="0.075 0.078"/>
    <ring at="0.69 0 1.235" radius="0.056 0.06"/>
    <ring at="0.78 0 1.205" radius="0.034 0.034" colour="cream"/>
    <ring at="0.8 0 1.2" radius="0.031 0.03" colour="black"/>
    <ring at="0.828 0 1.196" radius="0.018"/>
  </tube>
  <tube joint="jaw" colour="cream" sides="4" seen="near">
    <ring at="0.65 0 1.195" radius="0.034 0.022"/>
    <ring at="0.79 0 1.166" radius="0.02 0.011"/>
  </tube>
  <ball joint="head" colour="black" at="0.665 0.056 1.272" radius="0.018 0.014 0.016" pair="on" seen="near"/>
  <tube joint="ear" colour="coat" under="cream" sides="4" seen="middle">
    <ring at="0.56 0.05 1.29" radius="0.012 0.016"/>
    <ring at="0.545 0.13 1.335" radius="0.014 0.04"/>
    <ring at="0.535 0.21 1.375" radius="0"/>
  </tube>
  <tube joint="head" colour="antler" sides="4" pair="on" seen="middle">
    <ring at="0.6 0.035 1.31" radius="0.016"/>
    <ring at="0.55 0.11 1.46" radius="0.015"/>
    <ring at="0.51 0.19 1.58" radius="0.013"/>
    <ring at="0.55 0.17 1.75" radius="0.003"/>
  </tube>
  <tube joint="head" colour="antler" sides="3" pair="on" seen="near">
    <ring at="0.58 0.065 1.37" radius="0.012"/>
    <ring at="0.7 0.08 1.46" radius="0.002"/>
  </tube>
  <tube joint="head" colour="antler" sides="3" pair="on" seen="near">
    <ring at="0.54 0.13 1.49" radius="0.012"/>
    <ring at="0.65 0.13 1.62" radius="0.002"/>
  </tube>
  <tube joint="head" colour="antler" sides="3" pair="on" seen="near">
    <ring at="0.51 0.19 1.58" radius="0.011"/>
    <ring at="0.43 0.27 1.7" radius="0.002"/>
  </tube>

  <tube joint="fore-hip" colour="coat" sides="5" seen="middle">
    <ring at="0.3 0.09 0.86" radius="0.04 0.07"/>
    <ring at="0.29 0.105 0.68" radius="0.052 0.08"/>
    <ring at="0.31 0.1 0.52" radius="0.033 0.04"/>
    <ring at="0.32 0.1 0.38" radius="0.027 0.03" joint="fore-knee" colour="shank"/>
    <ring at="0.3 0.1 0.05" radius="0.018" joint="fore-knee"/>
  </tube>
  <tube joint="fore-ankle" colour="black" sides="5" seen="near">
    <ring at="0.302 0.1 0.065" radius="0.021"/>
    <ring at="0.31 0.1 0" radius="0.026 0.034"/>
  </tube>
  <tube joint="hind-hip" colour="coat" sides="5" seen="middle">
    <ring at="-0.35 0.085 0.92" radius="0.05 0.09"/>
    <ring at="-0.33 0.11 0.73" radius="0.068 0.135"/>
    <ring at="-0.39 0.1 0.55" radius="0.038 0.058"/>
    <ring at="-0.47 0.1 0.42" radius="0.026 0.034" joint="hind-knee" colour="shank"/>
    <ring at="-0.42 0.1 0.05" radius="0.018" joint="hind-knee"/>
  </tube>
  <tube joint="hind-ankle" colour="black" sides="5" seen="near">
    <ring at="-0.418 0.1 0.065" radius="0.021"/>
    <ring at="-0.41 0.1 0" radius="0.026 0.034"/>
  </tube>

  <clip name="stand" seconds="8">
    <keys joint="neck" pitch="6 10 4 8" yaw="0 8 0 -8"/>
    <keys joint="head" yaw="0 25 0 -22"/>
    <keys joint="ear.right" at="0.3 0.33 0.45 0.48" yaw="0 -45 -45 0"/>
    <keys joint="tail" at="0.7 0.72 0.74 0.76" roll="0 35 -35 0"/>
  </clip>
  <clip name="walk" speed="0.9" stride="0.9" duty="0.63" lift="0.11" footfalls="0.25 0.75 0 0.5">
    <keys joint="body" z="-0.03 -0.018 -0.03 -0.018"/>
    <keys joint="neck" pitch="16 22 16 22"/>
    <keys joint="head" pitch="-14 -18 -14 -18"/>
  </clip>
  <clip name="trot" speed="2.7" stride="1.55" duty="0.42" lift="0.2" footfalls="0.5 0 0 0.5">
    <keys joint="body" at="0.2 0.45 0.7 0.95" z="-0.055 0 -0.055 0"/>
    <keys joint="neck" pitch="4 8 4 8"/>
    <keys joint="head" pitch="-8"/>
    <keys joint="tail" pitch="50"/>
  </clip>
  <clip name="gallop" speed="6.5" stride="3.2" duty="0.24" lift="0.32" footfalls="0.5 0.58 0.06 0">
    <keys joint="body" at="0.14 0.4 0.66 0.9" z="-0.07 0.14 -0.06 0.04" pitch="-11 0 10 0"/>
    <keys joint="neck" at="0.14 0.66" pitch="30 12"/>
    <keys joint="head" pitch="-24"/>
    <keys joint="ear" yaw="45"/>
    <keys joint="tail" pitch="125 105"/>
  </clip>
  <clip name="turn">
    <keys joint="body" roll="-5"/>
    <keys joint="neck" yaw="22"/>
    <keys joint="head" yaw="20"/>
  </clip>
  <clip name="lower-head">
    <keys joint="body" pitch="4" z="-0.01"/>
    <keys joint="fore-hip" z="0.03"/>
    <keys joint="neck" pitch="88"/>
    <keys joint="head" pitch="-50"/>
  </clip>
  <clip name="graze" seconds="3">
    <keys joint="body" pitch="7" z="-0.03"/>
    <keys joint="fore-hip" z="0.06"/>
    <keys joint="neck" pitch="116 114 116 114 116 112" yaw="-7 7"/>
    <keys joint="neck" x="0.05" z="-0.02"/>
    <keys joint="head" pitch="-68 -76 -68 -76 -68 -78"/>
    <keys joint="jaw" pitch="10 0 10 0 10 0 10 0 10 0 10 0"/>
    <keys joint="tail" at="0.5 0.56 0.62 0.68" roll="0 35 -35 0"/>
  </clip>
  <clip name="drink" seconds="1">
    <keys joint="body" pitch="11" z="-0.06" x="0.03"/>
    <keys joint="fore-hip" z="0.08"/>
    <keys joint="neck" pitch="105 104" x="0.04" z="-0.03"/>
    <keys joint="head" pitch="-80"/>
    <keys joint="jaw" pitch="0 5 0 5"/>
  </clip>
  <clip name="lie" seconds="7" planted="off">
    <keys joint="body" z="-0.64 -0.635 -0.64 -0.635" pitch="-2"/>
    <keys joint="neck" pitch="-4" yaw="10 18"/>
    <keys joint="head" pitch="6" yaw="18"/>
    <keys joint="fore-hip" pitch="-72"/>
    <keys joint="fore-knee" pitch="162"/>
    <keys joint="hind-hip" pitch="-82" yaw="26"/>
    <keys joint="hind-knee" pitch="176"/>
  </clip>
  <clip name="ruminate" like="lie">
    <keys joint="jaw" pitch="2 12 2 12 2 12 2 12 2 12 2 12 2 12 2 12" yaw="-10 10 -10 10 -10 10 -10 10 -10 10 -10 10 -10 10 -10 10"/>
  </clip>
  <clip name="stare" seconds="3">
    <keys joint="body" pitch="-2"/>
    <keys joint="neck" pitch="-16" z="0.04"/>
    <keys joint="head" pitch="10" yaw="-4 4"/>
    <keys joint="ear" roll="22" yaw="-20"/>
    <keys joint="tail" pitch="120"/>
  </clip>
  <clip name="fall" seconds="1.2" planted="off">
    <keys joint="body" at="0 0.3 0.75 0.88 1" roll="0 12 92 83 86" z="0 -0.18 -0.66 -0.63 -0.66" pitch="0 16 0 0 0"/>
    <keys joint="neck" pitch="0 10 20" yaw="0 10 -10"/>
    <keys joint="head" pitch="0 -30" roll="0 -20"/>
    <keys joint="fore-hip" pitch="0 -50 -20"/>
    <keys joint="fore-knee" pitch="0 100 35"/>
    <keys joint="hind-hip" pitch="0 5 15"/>
  </clip>
</figure>
