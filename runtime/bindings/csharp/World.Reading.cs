#nullable enable
using System;

namespace Skulk
{
    // Questions about the world.
    public sealed partial class World
    {
        public GameInfo GetGame()
        {
            Check(Native.skulk_get_game(Id, out GameInfo game));
            return game;
        }

        public ReadOnlySpan<AgentInfo> ListAgents()
        {
            Listing<AgentInfo> list = Listing<AgentInfo>.Own;
            do
            {
                Check(Native.skulk_list_agents(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public AgentInfo GetAgent(Agent agent)
        {
            Check(Native.skulk_get_agent(Id, agent, out AgentInfo info));
            return info;
        }

        /// <summary>Nobody if there is no such agent.</summary>
        public Agent FindAgent(string name) => IsFound(Native.skulk_find_agent(Id, name, out Agent agent)) ? agent : default;

        public float GetAttribute(Agent agent, string attribute)
        {
            Check(Native.skulk_get_attribute(Id, agent, attribute, out float value));
            return value;
        }

        public ReadOnlySpan<Body> ListBodies()
        {
            Listing<Body> list = Listing<Body>.Own;
            do
            {
                Check(Native.skulk_list_bodies(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Archetype> ListArchetypes() => ListArchetypes(Listing<Archetype>.Own);

        public ReadOnlySpan<AttributeInfo> ListAttributes(Agent agent)
        {
            Listing<AttributeInfo> list = Listing<AttributeInfo>.Own;
            do
            {
                Check(Native.skulk_list_attributes(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Effect> ListEffects(Agent agent)
        {
            Listing<Effect> list = Listing<Effect>.Own;
            do
            {
                Check(Native.skulk_list_effects(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<BlackboardKey> ListKeys(Agent agent)
        {
            Listing<BlackboardKey> list = Listing<BlackboardKey>.Own;
            do
            {
                Check(Native.skulk_list_keys(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public Value GetKey(Agent agent, string key)
        {
            Check(Native.skulk_get_key(Id, agent, key, out Value value));
            return value;
        }

        public ReadOnlySpan<SkeletonJoint> GetSkeleton(Agent agent)
        {
            Listing<SkeletonJoint> list = Listing<SkeletonJoint>.Own;
            do
            {
                Check(Native.skulk_get_skeleton(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Mat4> GetPose(Agent agent)
        {
            Listing<Mat4> list = Listing<Mat4>.Own;
            do
            {
                Check(Native.skulk_get_pose(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Mat4> GetRestPose(Agent agent)
        {
            Listing<Mat4> list = restPose;
            do
            {
                Check(Native.skulk_get_rest_pose(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Morph> ListMorphs(Agent agent)
        {
            Listing<Morph> list = Listing<Morph>.Own;
            do
            {
                Check(Native.skulk_list_morphs(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Held> ListHeld(Agent agent)
        {
            Listing<Held> list = Listing<Held>.Own;
            do
            {
                Check(Native.skulk_list_held(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Parameter> ListParameters(Agent agent)
        {
            Listing<Parameter> list = Listing<Parameter>.Own;
            do
            {
                Check(Native.skulk_list_parameters(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<LayerMotion> ListMotions(Agent agent)
        {
            Listing<LayerMotion> list = Listing<LayerMotion>.Own;
            do
            {
                Check(Native.skulk_list_motions(Id, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public CameraView GetCamera()
        {
            Check(Native.skulk_get_camera(Id, out CameraView camera));
            return camera;
        }

        public ReadOnlySpan<LevelObject> ListObjects()
        {
            Listing<LevelObject> list = Listing<LevelObject>.Own;
            do
            {
                Check(Native.skulk_list_objects(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<WorldEvent> ListEvents()
        {
            Listing<WorldEvent> list = events;
            do
            {
                Check(Native.skulk_list_events(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Obstacle> ListObstacles()
        {
            Listing<Obstacle> list = Listing<Obstacle>.Own;
            do
            {
                Check(Native.skulk_list_obstacles(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Shot> ListShots()
        {
            Listing<Shot> list = Listing<Shot>.Own;
            do
            {
                Check(Native.skulk_list_shots(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        /// <summary>Null if there is no ground near.</summary>
        public Vec3? NearestPoint(string? archetype, Vec3 position) =>
            IsFound(Native.skulk_nearest_point(Id, archetype, position, out Vec3 point), archetype) ? point : (Vec3?)null;

        /// <summary>Empty if no whole path leads there.</summary>
        public ReadOnlySpan<Vec3> FindPath(string? archetype, Vec3 from, Vec3 to)
        {
            Listing<Vec3> list = Listing<Vec3>.Own;
            do
            {
                if (!IsFound(Native.skulk_find_path(Id, archetype, from, to, ref list.First, list.Capacity, out list.Count), archetype))
                {
                    return default;
                }
            } while (list.Grew());
            return list.Items;
        }

        /// <summary>True if the way is clear. <c>end</c> is where a straight walk stops.</summary>
        public bool WalkRay(string? archetype, Vec3 from, Vec3 to, out Vec3 end)
        {
            Check(Native.skulk_walk_ray(Id, archetype, from, to, out end, out Flag isBlocked));
            return !isBlocked;
        }

        public ReadOnlySpan<Vec3> GetNavmesh(string? archetype)
        {
            Listing<Vec3> list = Listing<Vec3>.Own;
            do
            {
                Check(Native.skulk_get_navmesh(Id, archetype, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Change> ListChanges()
        {
            Listing<Change> list = Listing<Change>.Own;
            do
            {
                Check(Native.skulk_list_changes(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<Counter> ListCounters()
        {
            Listing<Counter> list = Listing<Counter>.Own;
            do
            {
                Check(Native.skulk_list_counters(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public ReadOnlySpan<DebugLine> ListDebugLines(DrawLayers layers, Agent agent = default)
        {
            Listing<DebugLine> list = Listing<DebugLine>.Own;
            do
            {
                Check(Native.skulk_list_debug_lines(Id, layers, agent, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }

        public LinkInfo GetLink()
        {
            Check(Native.skulk_get_link(Id, out LinkInfo link));
            return link;
        }

        // An unknown archetype is NotFound too, and gives nothing as well.
        // A mistyped archetype is an error, although C gives the same result for it.
        private bool IsFound(Result result, string? archetype = null)
        {
            Check(result == Result.NotFound && (archetype == null || HasArchetype(archetype)) ? Result.Ok : result);
            return result == Result.Ok;
        }

        private bool HasArchetype(string name)
        {
            foreach (Archetype each in ListArchetypes(knownArchetypes))
            {
                if (each.Name == name)
                {
                    return true;
                }
            }
            return false;
        }

        private ReadOnlySpan<Archetype> ListArchetypes(Listing<Archetype> list)
        {
            do
            {
                Check(Native.skulk_list_archetypes(Id, ref list.First, list.Capacity, out list.Count));
            } while (list.Grew());
            return list.Items;
        }
    }
}
