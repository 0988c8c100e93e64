<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="grove" tilewidth="16" tileheight="16" tilecount="768" columns="24">
 <image source="grove.png" width="384" height="512"/>
 <tile id="0" type="solid"/>
 <tile id="1" type="solid"/>
 <tile id="2" type="solid"/>
 <tile id="3" type="solid"/>
 <tile id="4" type="solid"/>
 <tile id="5" type="solid"/>
 <tile id="6" type="solid"/>
 <tile id="7" type="solid"/>
 <tile id="8" type="solid"/>
 <tile id="9" type="solid"/>
 <tile id="10" type="solid"/>
 <tile id="11" type="solid"/>
 <tile id="12" type="solid"/>
 <tile id="13" type="solid"/>
 <tile id="14" type="solid"/>
 <tile id="15" type="solid"/>
 <tile id="16" type="solid"/>
 <tile id="17" type="solid"/>
 <tile id="18" type="solid"/>
 <tile id="19" type="solid"/>
 <tile id="20" type="solid"/>
 <tile id="21" type="solid"/>
 <tile id="22" type="solid"/>
 <tile id="23" type="solid"/>
 <tile id="24" type="solid"/>
 <tile id="25" type="solid"/>
 <tile id="26" type="solid"/>
 <tile id="27" type="solid"/>
 <tile id="28" type="solid"/>
 <tile id="29" type="solid"/>
 <tile id="30" type="solid"/>
 <tile id="31" type="solid"/>
 <tile id="32" type="solid"/>
 <tile id="33" type="solid"/>
 <tile id="34" type="solid"/>
 <tile id="35" type="solid"/>
 <tile id="36" type="solid"/>
 <tile id="37" type="solid"/>
 <tile id="38" type="solid"/>
 <tile id="39" type="solid"/>
 <tile id="40" type="solid"/>
 <tile id="41" type="solid"/>
 <tile id="42" type="solid"/>
 <tile id="43" type="solid"/>
 <tile id="44" type="solid"/>
 <tile id="45" type="solid"/>
 <tile id="46" type="solid"/>
 <tile id="47" type="solid"/>
 <tile id="48" type="solid"/>
 <tile id="49" type="solid"/>
 <tile id="50" type="solid"/>
 <tile id="51" type="solid"/>
 <tile id="52" type="solid"/>
 <tile id="53" type="solid"/>
 <tile id="54" type="solid"/>
 <tile id="55" type="solid"/>
 <tile id="56" type="solid"/>
 <tile id="57" type="solid"/>
 <tile id="58" type="solid"/>
 <tile id="59" type="solid"/>
 <tile id="60" type="solid"/>
 <tile id="61" type="solid"/>
 <tile id="62" type="solid"/>
 <tile id="63" type="solid"/>
 <tile id="64" type="solid"/>
 <tile id="65" type="solid"/>
 <tile id="66" type="solid"/>
 <tile id="67" type="solid"/>
 <tile id="68" type="solid"/>
 <tile id="69" type="solid"/>
 <tile id="70" type="solid"/>
 <tile id="71" type="solid"/>
 <tile id="72" type="solid"/>
 <tile id="73" type="solid"/>
 <tile id="74" type="solid"/>
 <tile id="75" type="solid"/>
 <tile id="76" type="solid"/>
 <tile id="77" type="solid"/>
 <tile id="78" type="solid"/>
 <tile id="79" type="solid"/>
 <tile id="80" type="solid"/>
 <tile id="81" type="solid"/>
 <tile id="82" type="solid"/>
 <tile id="83" type="solid"/>
 <tile id="84" type="solid"/>
 <tile id="85" type="solid"/>
 <tile id="86" type="solid"/>
 <tile id="87" type="solid"/>
 <tile id="88" type="solid"/>
 <tile id="89" type="solid"/>
 <tile id="90" type="solid"/>
 <tile id="91" type="solid"/>
 <tile id="92" type="solid"/>
 <tile id="93" type="solid"/>
 <tile id="94" type="solid"/>
 <tile id="95" type="solid"/>
 <tile id="96" type="solid"/>
 <tile id="97" type="solid"/>
 <tile id="98" type="solid"/>
 <tile id="99" type="solid"/>
 <tile id="100" type="solid"/>
 <tile id="101" type="solid"/>
 <tile id="102" type="solid"/>
 <tile id="103" type="solid"/>
 <tile id="104" type="solid"/>
 <tile id="105" type="solid"/>
 <tile id="106" type="solid"/>
 <tile id="107" type="solid"/>
 <tile id="108" type="solid"/>
 <tile id="109" type="solid"/>
 <tile id="110" type="solid"/>
 <tile id="111" type="solid"/>
 <tile id="112" type="solid"/>
 <tile id="113" type="solid"/>
 <tile id="114" type="solid"/>
 <tile id="115" type="solid"/>
 <tile id="116" type="solid"/>
 <tile id="117" type="solid"/>
 <tile id="118" type="solid"/>
 <tile id="119" type="solid"/>
 <tile id="120" type="solid"/>
 <tile id="121" type="solid"/>
 <tile id="122" type="solid"/>
 <tile id="123" type="solid"/>
 <tile id="124" type="solid"/>
 <tile id="125" type="solid"/>
 <tile id="126" type="solid"/>
 <tile id="127" type="solid"/>
 <tile id="128" type="solid"/>
 <tile id="129" type="solid"/>
 <tile id="130" type="solid"/>
 <tile id="131" type="solid"/>
 <tile id="132" type="solid"/>
 <tile id="133" type="solid"/>
 <tile id="134" type="solid"/>
 <tile id="135" type="solid"/>
 <tile id="136" type="solid"/>
 <tile id="137" type="solid"/>
 <tile id="138" type="solid"/>
 <tile id="139" type="solid"/>
 <tile id="140" type="solid"/>
 <tile id="141" type="solid"/>
 <tile id="142" type="solid"/>
 <tile id="143" type="solid"/>
 <tile id="144" type="plank"/>
 <tile id="145" type="plank"/>
 <tile id="146" type="plank"/>
 <tile id="147" type="balcony"/>
 <tile id="148" type="balcony"/>
 <tile id="149" type="balcony"/>
 <tile id="150" type="solid"/>
 <tile id="151"><properties><property name="_starts" value="railing, 3x1"/></properties></tile>
 <tile id="154"><properties><property name="_starts" value="beam, 1x1"/></properties></tile>
 <tile id="155"><properties><property name="_starts" value="wall, 4x4"/></properties></tile>
 <tile id="159"><properties><property name="_starts" value="second wall, 4x4"/></properties></tile>
 <tile id="163"><properties><property name="_starts" value="round window, 4x4"/></properties></tile>
 <tile id="240"><properties><property name="_starts" value="lit window, 2x2"/></properties></tile>
 <tile id="242"><properties><property name="_starts" value="pillar, 1x2"/></properties></tile>
 <tile id="243"><properties><property name="_starts" value="bracket, 1x2"/></properties></tile>
 <tile id="244"><properties><property name="_starts" value="tree, 7x6"/></properties></tile>
 <tile id="251"><properties><property name="_starts" value="statue, 4x4"/></properties></tile>
 <tile id="255"><properties><property name="_starts" value="furnace, 4x4"/></properties></tile>
 <tile id="259"><properties><property name="_starts" value="crest, 4x4"/></properties></tile>
 <tile id="384"><properties><property name="_starts" value="scroll, 2x4"/></properties></tile>
 <tile id="386"><properties><property name="_starts" value="banner, 2x4"/></properties></tile>
 <tile id="388"><properties><property name="_starts" value="bamboo, 2x4"/></properties></tile>
 <tile id="390"><properties><property name="_starts" value="rack, 3x3"/></properties></tile>
 <tile id="393"><properties><property name="_starts" value="drum, 3x3"/></properties></tile>
 <tile id="396"><properties><property name="_starts" value="bell, 3x3"/></properties></tile>
 <tile id="399"><properties><property name="_starts" value="shop front, 3x3"/></properties></tile>
 <tile id="402"><properties><property name="_starts" value="crystals, 3x3"/></properties></tile>
 <tile id="405"><properties><property name="_starts" value="stone lantern, 2x3"/></properties></tile>
 <tile id="480"><properties><property name="_starts" value="casks, 3x2"/></properties></tile>
 <tile id="483"><properties><property name="_starts" value="fence, 2x2"/></properties></tile>
 <tile id="485"><properties><property name="_starts" value="waterfall, 2x2"/></properties></tile>
 <tile id="487"><properties><property name="_starts" value="bush, 2x1"/></properties></tile>
 <tile id="489"><properties><property name="_starts" value="grass, 1x1"/></properties></tile>
 <tile id="490"><properties><property name="_starts" value="chain, 1x1"/></properties></tile>
 <tile id="491"><properties><property name="_starts" value="ladder, 2x2"/></properties></tile>
 <tile id="493" type="solid"/>
 <tile id="494" type="solid"/>
 <tile id="495" type="solid"/>
 <wangsets>
  <wangset name="ground" type="mixed" tile="0">
   <wangcolor name="ground" color="#38a058" tile="0" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="47" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="48" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="49" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="50" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="51" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="52" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="53" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="54" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="55" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="56" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="57" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="58" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="59" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="60" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="61" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="62" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="63" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="64" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="65" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="66" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="67" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="68" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="69" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="70" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="71" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="72" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="73" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="74" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="75" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="76" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="77" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="78" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="79" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="80" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="81" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="82" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="83" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="84" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="85" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="86" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="87" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="88" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="89" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="90" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="91" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="92" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="93" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="94" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="95" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="96" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="97" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="98" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="99" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="100" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="101" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="102" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="103" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="104" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="105" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="106" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="107" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="108" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="109" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="110" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="111" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="112" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="113" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="114" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="115" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="116" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="117" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="118" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="119" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="120" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="121" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="122" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="123" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="124" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="125" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="126" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="127" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="128" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="129" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="130" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="131" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="132" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="133" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="134" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="135" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="136" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="137" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="138" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="139" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="140" wangid="1,1,1,1,1,1,1,1"/>
  </wangset>
 </wangsets>
</tileset>
