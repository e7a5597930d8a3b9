#nullable enable
namespace Skulk
{
    // The player's input, and what the game does to the world.
    public sealed partial class World
    {
        public void Move(Vec3 direction) => Check(Native.skulk_move(Id, direction));

        public void Steer(float right, float ahead) => Check(Native.skulk_steer(Id, right, ahead));

        public void WalkTo(Vec3 goal) => Check(Native.skulk_walk_to(Id, goal));

        public void Look(float yaw, float pitch) => Check(Native.skulk_look(Id, yaw, pitch));

        public void Aim(Vec3 point) => Check(Native.skulk_aim(Id, point));

        public void SetButton(string input, bool isDown) => Check(Native.skulk_set_button(Id, input, isDown));

        public void LeaveControls() => Check(Native.skulk_leave_controls(Id));

        public void Emit(string stimulus, Vec3 position, float range, bool isSound, Agent source = default) =>
            Check(Native.skulk_emit(Id, stimulus, position, range, isSound, source));

        public void SendEvent(Agent agent, string name) => Check(Native.skulk_send_event(Id, agent, name));

        public void Signal(string id, string command) => Check(Native.skulk_signal(Id, id, command));

        public void StartSpawner(string spawner) => Check(Native.skulk_start_spawner(Id, spawner));

        public Agent Spawn(string archetype, Vec3 position, float yaw)
        {
            Check(Native.skulk_spawn(Id, archetype, position, yaw, out Agent agent));
            return agent;
        }

        public void RemoveAgent(Agent agent) => CheckWithCallbacks(Native.skulk_remove_agent(Id, agent));

        public void Teleport(Agent agent, Vec3 position, float yaw) =>
            Check(Native.skulk_teleport(Id, agent, position, yaw));

        public void ChangeAttribute(Agent agent, string attribute, float amount, Agent source = default) =>
            Check(Native.skulk_change_attribute(Id, agent, attribute, amount, source));

        public void SetAttribute(Agent agent, string attribute, float value) =>
            Check(Native.skulk_set_attribute(Id, agent, attribute, value));

        public void ApplyEffect(Agent agent, string effect, Agent source = default) =>
            Check(Native.skulk_apply_effect(Id, agent, effect, source));

        public void SetEffect(Agent agent, string effect, float seconds) =>
            Check(Native.skulk_set_effect(Id, agent, effect, seconds));

        public void RestartBrain(Agent agent) => CheckWithCallbacks(Native.skulk_restart_brain(Id, agent));

        public void SetAsleep(Agent agent, bool isAsleep) => Check(Native.skulk_set_asleep(Id, agent, isAsleep));

        public void SetKey(Agent agent, string key, in Value value) => Check(Native.skulk_set_key(Id, agent, key, value));

        public void SetKey(Agent agent, string key, string text)
        {
            using var copy = new NativeText(text);
            SetKey(agent, key, new Value(ValueKind.Text, text: copy.Text));
        }

        public void PlaceBody(Agent agent, Vec3 position, float yaw) =>
            Check(Native.skulk_place_body(Id, agent, position, yaw));

        public void ReleaseBody(Agent agent) => Check(Native.skulk_release_body(Id, agent));

        public void SetObstacle(string name, Vec3 position, float yaw, Vec3 size, bool letsSoundThrough = false)
        {
            using var copy = new NativeText(name);
            Check(Native.skulk_set_obstacle(Id, new Obstacle(copy.Text, position, yaw, size, letsSoundThrough)));
        }

        public void RemoveObstacle(string id) => Check(Native.skulk_remove_obstacle(Id, id));

        public void ResolveHits(string? weapon, bool byGame) => Check(Native.skulk_resolve_hits(Id, weapon, byGame));
    }
}
