<root BTCPP_format="4" main_tree_to_execute="Attack">
  <BehaviorTree ID="Attack">
    <Priority>
      <When name="Bite" if="target_distance() &lt; 1.3" abort="lower_priority">
        <Facing>
          <Sequence>
            <PlayClip clip="attack-1" until="hit" rate="1.5"/>
            <ForceSuccess>
              <Sequence>
                <Strike damage="1" reach="1.3"/>
                <PlaySound file="sounds/hit.wav"/>
              </Sequence>
            </ForceSuccess>
            <PlayClip clip="attack-1" restart="false"/>
          </Sequence>
        </Facing>
      </When>
      <Chase within="0.9" pace="2"/>
    </Priority>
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
    <Action ID="Strike">
      <input_port name="targets" default="player"/>
      <input_port name="damage" default="10"/>
      <input_port name="attribute"/>
      <input_port name="effect"/>
      <input_port name="reach" default="1.5"/>
      <input_port name="arc" default="120"/>
    </Action>
    <Decorator ID="When">
      <input_port name="if"/>
      <input_port name="abort" default="none"/>
    </Decorator>
  </TreeNodesModel>
</root>
