<?xml version="1.0"?>
<quiz>
  <question type="multichoice">
    <questiontext format="html"><text><![CDATA[<p>Which city, on the Limmat, is Switzerland's largest?</p>]]></text></questiontext>
    <answer fraction="100"><text>Zürich</text></answer>
    <answer fraction="0"><text>Genève</text></answer>
    <answer fraction="0"><text>Bern</text></answer>
    <answer fraction="0"><text>Basel</text></answer>
  </question>
  <question type="multichoice">
    <questiontext format="html"><text><![CDATA[<p>Who wrote "Les Misérables"?</p>]]></text></questiontext>
    <answer fraction="100"><text>Victor Hugo</text></answer>
    <answer fraction="0"><text>Émile Zola</text></answer>
    <answer fraction="0"><text>Molière</text></answer>
    <answer fraction="0"><text>Colette</text></answer>
  </question>
  <question type="multichoice">
    <questiontext format="html"><text><![CDATA[<p>How many players has a netball team?</p>]]></text></questiontext>
    <answer fraction="100"><text>7</text></answer>
    <answer fraction="0"><text>5</text></answer>
    <answer fraction="0"><text>6</text></answer>
    <answer fraction="0"><text>11</text></answer>
  </question>
  <question type="multichoice">
    <questiontext format="html"><text><![CDATA[<p>What is half of 5?</p>]]></text></questiontext>
    <answer fraction="100"><text>2.5</text></answer>
    <answer fraction="0"><text>1.5</text></answer>
    <answer fraction="0"><text>2</text></answer>
    <answer fraction="0"><text>3</text></answer>
  </question>
</quiz>
