<root BTCPP_format="4" main_tree_to_execute="Pose">
  <BehaviorTree ID="Pose">
    <PlayClip clip="crouch"/>
  </BehaviorTree>
  <BehaviorTree ID="Rush">
    <Priority>
      <When name="Bite" if="distance(self, foe) &lt; 1.5" abort="lower_priority">
        <Facing target="{foe}">
          <Sequence>
            <PlayClip clip="attack-1" until="hit" rate="1.6"/>
            <Strike damage="{damage}" reach="2"/>
            <PlaySound file="sounds/hit.wav"/>
          </Sequence>
        </Facing>
      </When>
      <Chase target="{foe}" pace="1.5"/>
    </Priority>
  </BehaviorTree>
  <BehaviorTree ID="Vanish">
    <Sequence>
      <PlayClip clip="teleport" until="vanish" force="true"/>
      <FindSpot query="queries/behind-allies.query" target="{foe}" spot="{refuge}"/>
      <Teleport target="{refuge}"/>
      <PlayClip clip="teleport" restart="false"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Hex">
    <Facing target="{foe}">
      <Service interval_msec="300">
        <When if="in_sight(foe)">
          <Script code="affect('slowed', foe)"/>
        </When>
        <PlayClip clip="bless"/>
      </Service>
    </Facing>
  </BehaviorTree>
  <BehaviorTree ID="CloseIn">
    <Chase target="{foe}"/>
  </BehaviorTree>
  <TreeNodesModel>
    <Action ID="Chase">
      <input_port name="target"/>
      <input_port name="within" default="1"/>
      <input_port name="pace" default="1"/>
    </Action>
    <Decorator ID="Facing">
      <input_port name="target"/>
    </Decorator>
    <Action ID="FindSpot">
      <input_port name="query"/>
      <input_port name="target"/>
      <output_port name="spot"/>
    </Action>
    <Action ID="PlayClip">
      <input_port name="clip"/>
      <input_port name="until"/>
      <input_port name="rate" default="1"/>
      <input_port name="restart" default="true"/>
      <input_port name="force" default="false"/>
    </Action>
    <Action ID="PlaySound">
      <input_port name="file"/>
    </Action>
    <Control ID="Priority"/>
    <Control ID="Service">
      <input_port name="interval_msec" default="500"/>
      <input_port name="deviation_msec" default="0"/>
    </Control>
    <Action ID="Strike">
      <input_port name="targets" default="player"/>
      <input_port name="damage" default="10"/>
      <input_port name="attribute"/>
      <input_port name="effect"/>
      <input_port name="reach" default="1.5"/>
      <input_port name="arc" default="120"/>
    </Action>
    <Action ID="Teleport">
      <input_port name="target"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>
