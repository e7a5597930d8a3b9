#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Skulk
{
    // Every function of skulk.h. A test holds them, and the structs and enumerations, against that header.
    internal static unsafe class Native
    {
        private const string Library = "skulk";

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Text skulk_last_error();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Text skulk_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_allocator(in Allocator allocator);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_create_runtime(out IntPtr runtime);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void skulk_destroy_runtime(IntPtr runtime);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_load_pack(IntPtr runtime, byte* bytes, UIntPtr size, out PackId pack);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_load_pack_file(
            IntPtr runtime, [MarshalAs(UnmanagedType.LPUTF8Str)] string path, out PackId pack);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_unload_pack(PackId pack);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_levels(PackId pack, ref Text names, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Text skulk_node_id(CallData* call);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_read_port(
            CallData* call, [MarshalAs(UnmanagedType.LPUTF8Str)] string port, out Value value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_write_port(
            CallData* call, [MarshalAs(UnmanagedType.LPUTF8Str)] string port, in Value value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_create_world(PackId pack, in WorldDef def, out WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_destroy_world(WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_step(WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_advance(
            WorldId world, double seconds, float timeScale, uint mostSteps, out FrameInfo frame);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_hash(WorldId world, out ulong hash);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_game(WorldId world, out GameInfo game);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_agents(WorldId world, ref AgentInfo agents, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_agent(WorldId world, Agent agent, out AgentInfo info);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_find_agent(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string name, out Agent agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_attribute(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string attribute, out float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_bodies(WorldId world, ref Body bodies, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_archetypes(WorldId world, ref Archetype archetypes, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_attributes(
            WorldId world, Agent agent, ref AttributeInfo attributes, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_effects(
            WorldId world, Agent agent, ref Effect effects, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_keys(
            WorldId world, Agent agent, ref BlackboardKey keys, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_key(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string key, out Value value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_skeleton(
            WorldId world, Agent agent, ref SkeletonJoint joints, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_pose(WorldId world, Agent agent, ref Mat4 joints, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_rest_pose(
            WorldId world, Agent agent, ref Mat4 joints, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_morphs(
            WorldId world, Agent agent, ref Morph morphs, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_held(WorldId world, Agent agent, ref Held held, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_parameters(
            WorldId world, Agent agent, ref Parameter parameters, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_motions(
            WorldId world, Agent agent, ref LayerMotion motions, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_camera(WorldId world, out CameraView camera);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_objects(WorldId world, ref LevelObject objects, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_events(WorldId world, ref WorldEvent events, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_move(WorldId world, Vec3 direction);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_steer(WorldId world, float right, float ahead);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_walk_to(WorldId world, Vec3 goal);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_look(WorldId world, float yaw, float pitch);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_aim(WorldId world, Vec3 point);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_button(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string input, Flag isDown);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_leave_controls(WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_emit(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string stimulus, Vec3 position,
            float range, Flag isSound, Agent source);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_send_event(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string name);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_signal(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string id, [MarshalAs(UnmanagedType.LPUTF8Str)] string command);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_start_spawner(WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string spawner);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_spawn(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string archetype, Vec3 position, float yaw, out Agent agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_remove_agent(WorldId world, Agent agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_teleport(WorldId world, Agent agent, Vec3 position, float yaw);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_change_attribute(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string attribute, float amount, Agent source);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_attribute(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string attribute, float value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_apply_effect(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string effect, Agent source);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_effect(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string effect, float seconds);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_restart_brain(WorldId world, Agent agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_asleep(WorldId world, Agent agent, Flag isAsleep);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_key(
            WorldId world, Agent agent, [MarshalAs(UnmanagedType.LPUTF8Str)] string key, in Value value);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_place_body(WorldId world, Agent agent, Vec3 position, float yaw);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_release_body(WorldId world, Agent agent);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_obstacle(WorldId world, in Obstacle obstacle);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_remove_obstacle(WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string id);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_obstacles(WorldId world, ref Obstacle obstacles, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_shots(WorldId world, ref Shot shots, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_resolve_hits(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string? weapon, Flag byGame);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_nearest_point(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string? archetype, Vec3 position, out Vec3 point);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_find_path(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string? archetype, Vec3 from, Vec3 to,
            ref Vec3 corners, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_walk_ray(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string? archetype, Vec3 from,
            Vec3 to, out Vec3 end, out Flag isBlocked);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_navmesh(
            WorldId world, [MarshalAs(UnmanagedType.LPUTF8Str)] string? archetype, ref Vec3 corners,
            uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_save(WorldId world, out byte* bytes, out UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_restore(WorldId world, byte* bytes, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_changes(WorldId world, ref Change changes, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_save_agent(WorldId world, Agent agent, out byte* bytes, out UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_restore_agent(WorldId world, Agent agent, byte* bytes, UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_start_recording(WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_recording(WorldId world, out byte* bytes, out UIntPtr size);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_stop_recording(WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_set_profiling(WorldId world, Flag isOn);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_counters(WorldId world, ref Counter counters, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_list_debug_lines(
            WorldId world, DrawLayers layers, Agent agent, ref DebugLine lines, uint capacity, out uint count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_open_link(WorldId world, in LinkDef def);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_close_link(WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_poll_link(WorldId world);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern Result skulk_get_link(WorldId world, out LinkInfo link);
    }
}
