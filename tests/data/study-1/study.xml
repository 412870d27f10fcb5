<!-- Skittish 0.1.0 served this, and wrote the answers.sqlite and answers.csv beside it. The answers
     are synthetic. -->
<study kind="moods" scenario="moods">
  <mood name="angry"/> <mood name="sad"/>
  <remarks/>
</study>
