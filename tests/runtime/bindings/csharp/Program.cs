// Tests CHECKOUT BUILD [STEPS] runs each public static method of the classes below. STEPS is for the samples' hashes.
using System.Diagnostics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Skulk.Tests;

internal static class Program
{
    public static string Checkout { get; private set; } = "";

    public static string Build { get; private set; } = "";

    public static string Scratch { get; } = Directory.CreateTempSubdirectory("skulk é ").FullName;

    public static int Steps { get; private set; } = 600;

    public static void Expect(bool holds, object? seen = null, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        if (!holds)
        {
            throw new InvalidOperationException($"Not so: {claim}. {seen}");
        }
    }

    public static T Throws<T>(Action action) where T : Exception
    {
        try
        {
            action();
        }
        catch (T exception)
        {
            return exception;
        }
        throw new InvalidOperationException($"No {typeof(T).Name} was thrown.");
    }

    // Gives what it prints. It must succeed.
    public static string Run(string program, params string[] arguments)
    {
        using Process process = Process.Start(new ProcessStartInfo(program, arguments) { RedirectStandardOutput = true })!;
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        Expect(process.ExitCode == 0, program);
        return output;
    }

    public static string PackOf(string project)
    {
        string file = Path.Join(Scratch, Path.GetFileName(project) + ".skulkpack");
        if (!File.Exists(file))
        {
            // A copy, since packing leaves a bake beside the project.
            string copy = Path.Join(Scratch, Path.GetFileName(project));
            Run("cp", "-rT", project, copy);
            Run(Path.Join(Build, "bin/skulk"), "pack", copy, "--out", file);
        }
        return file;
    }

    private static int Main(string[] arguments)
    {
        (Checkout, Build) = (arguments[0], arguments[1]);
        Steps = arguments.Length > 2 ? int.Parse(arguments[2], null) : Steps;
        NativeLibrary.SetDllImportResolver(typeof(World).Assembly, (_, _, _) => NativeLibrary.Load(Path.Join(Build, "lib/libskulk.so")));
        int failed = 0;
        foreach (MethodInfo test in new[] { typeof(HeaderTests), typeof(WorldTests) }.SelectMany(
            type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)))
        {
            try
            {
                test.Invoke(null, null);
                Console.WriteLine($"Passed  {test.Name}");
            }
            catch (TargetInvocationException exception)
            {
                Console.WriteLine($"FAILED  {test.Name}\n{exception.InnerException}");
                ++failed;
            }
        }
        Directory.Delete(Scratch, true);
        return failed == 0 ? 0 : 1;
    }
}
