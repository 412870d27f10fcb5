<?xml version="1.0" encoding="UTF-8"?>
<!-- From Katherine Law, "Emotion in Flocking", section 6.1.1: the values that she began with.
     They stand as printed. Each row's four weights are scaled to total 100 when it is read. -->
<presets version="1">
  <mood name="normal" separation="50.63" following="12.19" centering="18.99" matching="15.19" range="30" avoid-distance="20" velocity="1" noise="1"/>
  <mood name="angry" separation="50.63" following="15.19" centering="18.98" matching="15.19" range="30" avoid-distance="12" velocity="1.03" noise="2.59"/>
  <mood name="happy" separation="70.71" following="11.11" centering="4.04" matching="14.14" range="30" avoid-distance="34" velocity="0.42" noise="2.59"/>
  <mood name="sad" separation="60.61" following="12.12" centering="15.15" matching="12.12" range="124" avoid-distance="113" velocity="0.04" noise="1.49"/>
  <mood name="frightened" separation="60.6" following="12.12" centering="15.15" matching="12.12" range="30" avoid-distance="12" velocity="0.79" noise="0.33"/>
  <mood name="neurotic" separation="65.31" following="9.18" centering="13.27" matching="12.24" range="30" avoid-distance="13" velocity="1.28" noise="2.53"/>
  <mood name="tired" separation="70.7" following="11.11" centering="4.04" matching="14.14" range="30" avoid-distance="34" velocity="0.42" noise="2.59"/>
  <mood name="confused" separation="70.41" following="11.22" centering="4.8" matching="14.29" range="30" avoid-distance="34" velocity="0.42" noise="2.59"/>
  <mood name="drunk" separation="67.68" following="14.14" centering="11.11" matching="7.07" range="12" avoid-distance="54" velocity="0.02" noise="14.69"/>
</presets>
