using System.Runtime.CompilerServices;
using static Skulk.Tests.Program;

namespace Skulk.Tests;

internal static class WorldTests
{
    private const string Tree = """
        <root BTCPP_format="4" main_tree_to_execute="Main">
          <BehaviorTree ID="Main"><Sequence><Greet whom="wörld" said="{said}"/><FollowRoute/></Sequence></BehaviorTree>
          <TreeNodesModel>
            <Action ID="Greet"><input_port name="whom" type="std::string"/><output_port name="said" type="std::string"/></Action>
          </TreeNodesModel>
        </root>
        """;

    private static string Sample(string name) => PackOf(Path.Join(Checkout, "samples", name));

    public static void EverySampleGivesTheHashThatCGets()
    {
        using var runtime = new SkulkRuntime();
        string[] projects = Directory.GetFiles(Path.Join(Checkout, "samples"), "project.skulk", SearchOption.AllDirectories);
        Expect(projects.Length >= 10);
        foreach (string file in projects.Select(project => PackOf(Path.GetDirectoryName(project)!)))
        {
            using Pack pack = runtime.LoadPackFile(file);
            using World world = pack.CreateWorld(new WorldOptions { AllowsStandIns = true });
            for (int step = 0; step < Steps; ++step)
            {
                world.Step();
            }
            Expect($"{world.Hash():x16}" == Run(Path.Join(Build, "bin/skulk-c-player"), file, $"{Steps}"), file);
        }
    }

    public static void ANodeIsADelegateWithPortsAndMemory()
    {
        using World world = Greeting(call =>
        {
            if (++call.Memory[0] < 3)
            {
                return Status.Running;
            }
            call.WritePort("said", $"héllo {call.ReadPort("whom").Text}");
            return Status.Success;
        });
        var reached = new List<string>();
        world.Happened += each => reached.Add($"{each.Kind} {each.Name}");
        for (int frame = 0; frame < 300; ++frame)
        {
            world.Advance(1.0 / 30);
        }
        Expect(world.GetKey(world.FindAgent("sentry"), "said").Text == "héllo wörld");
        Expect(reached.Contains("Reach round"), string.Join(", ", reached));
    }

    public static void ANodesExceptionComesOutOfTheStepAndTheWorldGoesOn()
    {
        bool isBroken = true;
        using World world = Greeting(_ => isBroken ? throw new FormatException("mine") : Status.Success);
        Expect(Throws<FormatException>(() => world.Advance(0.2, 1, 20)).Message == "mine");
        isBroken = false;
        world.Advance(0.2, 1, 20);
        Expect(world.GetGame().Step == 24, world.GetGame().Step);
    }

    public static void NoExceptionCostsTheGameAnEvent()
    {
        using World world = Greeting(_ => default);
        int spawns = 0;
        world.Happened += each =>
        {
            spawns += each.Kind == EventKind.Spawn ? 1 : 0;
            throw new FormatException();
        };
        world.Spawn("rat", default, 0);
        world.Spawn("rat", default, 0);
        Expect(Throws<InvalidOperationException>(() => world.Advance(0.1)).Message.Contains("no status"));
        Expect(spawns == 2, spawns);
    }

    public static void MistakesThrowAndDoNotPassForNothingFound()
    {
        Throws<SkulkException>(() => Greeting(null!));
        using var runtime = new SkulkRuntime();
        using World world = runtime.LoadPackFile(Sample("starter")).CreateWorld();
        var far = new Vec3(900, 0, 0);
        Expect(world.NearestPoint("guard", far) == null && world.FindPath("guard", default, far).IsEmpty);
        Expect(Throws<SkulkException>(() => world.NearestPoint("gaurd", default)).Message.Contains("did you mean 'guard'"));
        Throws<SkulkException>(() => world.FindPath("gaurd", default, default));
        Agent sentry = world.FindAgent("sentry");
        Expect(!world.GetPose(sentry).Overlaps(world.GetRestPose(sentry)));
        runtime.Dispose();
        Throws<ObjectDisposedException>(() => runtime.LoadPackFile(Sample("starter")));
    }

    public static void AFrameMakesNoGarbage()
    {
        var options = new WorldOptions { AllowsStandIns = true, Sight = (_, _) => Sight.AskLevel, ParallelFor = (count, _, work) => work.Run(0, count, 0) };
        using var runtime = new SkulkRuntime();
        using World world = runtime.LoadPackFile(Sample("outpost")).CreateWorld(options);
        using World greeting = Greeting(call => call.ReadPort("whom").Text == "wörld" ? Status.Running : Status.Failure);
        int letters = 0;
        world.Happened += each => letters += each.Name.ToString().Length;
        byte[] start = world.Save();
        long GarbageOfARun()
        {
            world.Restore(start);
            long before = GC.GetAllocatedBytesForCurrentThread();
            for (int frame = 0; frame < 600; ++frame)
            {
                world.Move(new Vec3(0, 0, -1));
                world.SetObstacle("crate", new Vec3(20, 0, 20), frame, new Vec3(1, 1, 1));
                world.Advance(1.0 / 60);
                greeting.Step();
                foreach (Body body in world.ListBodies())
                {
                    letters += body.Archetype.ToString().Length + world.GetPose(body.Agent).Length;
                    letters += (int)world.GetAttribute(body.Agent, "health");
                }
                letters += world.ListShots().Length + world.GetGame().Goal.ToString().Length + world.FindPath(null, default, new Vec3(999, 0, 0)).Length;
            }
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
        Expect(GarbageOfARun() > 0);
        long garbage = GarbageOfARun();
        Expect(garbage == 0 && letters > 0, garbage);
    }

    public static void ThreadsAndASaveGiveTheSameRun()
    {
        using var runtime = new SkulkRuntime();
        using Pack pack = runtime.LoadPack(File.ReadAllBytes(Sample("horde")));
        using World alone = pack.CreateWorld();
        using World shared = pack.CreateWorld(new WorldOptions
        {
            Workers = 2,
            ParallelFor = (count, _, work) => Parallel.Invoke(() => work.Run(0, count / 2, 0), () => work.Run(count / 2, count, 1)),
        });
        alone.Advance(2, 1, 200);
        shared.Restore(alone.Save());
        alone.Advance(2, 1, 200);
        shared.Advance(2, 1, 200);
        Expect(alone.Hash() == shared.Hash() && alone.ListBodies().Length > 100);
    }

    public static void HandlesAreSafeInAnyOrder()
    {
        var runtime = new SkulkRuntime();
        Pack pack = runtime.LoadPackFile(Sample("starter"));
        World world = pack.CreateWorld();
        WeakReference abandoned = Abandon(pack);
        runtime.Dispose();
        pack.Dispose();
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Expect(!abandoned.IsAlive);
        world.Step();
        Expect(Throws<SkulkException>(() => world.GetAgent(new Agent(77, 5))).Result == Result.Stale);
        world.Dispose();
        world.Dispose();
        Throws<ObjectDisposedException>(world.Step);
        Throws<ObjectDisposedException>(() => pack.CreateWorld());
        using var other = new SkulkRuntime();
        Expect(Throws<SkulkException>(() => other.LoadPack([1, 2, 3])).Result == Result.Data);
    }

    public static void TheLinkTakesTheGamesOwnTransport()
    {
        using var runtime = new SkulkRuntime();
        using World world = runtime.LoadPackFile(Sample("starter")).CreateWorld();
        var transport = new Silence();
        world.OpenLink(new LinkOptions { Secret = "sixteen létters or more", Transport = transport });
        world.PollLink();
        Expect(transport.Polls > 0 && world.GetLink().IsOpen && world.GetLink().Secret == "sixteen létters or more");
        world.CloseLink();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static WeakReference Abandon(Pack pack) => new(pack.CreateWorld());

    // The starter's level, whose guard calls the node before it patrols.
    private static World Greeting(NodeFunction node)
    {
        string project = Path.Join(Scratch, "sources", "greeting");
        if (!Directory.Exists(project))
        {
            Directory.CreateDirectory(project);
            Run("cp", "-rT", Path.Join(Checkout, "samples/starter"), project);
            File.WriteAllText(Path.Join(project, "behaviours/guard.xml"), Tree);
        }
        using var runtime = new SkulkRuntime();
        using Pack pack = runtime.LoadPackFile(PackOf(project));
        return pack.CreateWorld(new WorldOptions { Nodes = { ["Greet"] = node } });
    }

    private sealed class Silence : ILinkTransport
    {
        public int Polls { get; private set; }

        public int Receive(Span<byte> bytes)
        {
            ++Polls;
            return 0;
        }

        public int Send(ReadOnlySpan<byte> bytes) => bytes.Length;

        public void HangUp()
        {
        }
    }
}
