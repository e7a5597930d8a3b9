using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using static Skulk.Tests.Program;

namespace Skulk.Tests;

// Writes what the package believes about skulk.h as C, and lets the C compiler judge it.
internal static class HeaderTests
{
    private static readonly Dictionary<string, string> CNames = new()
    {
        ["Single"] = "float",
        ["Double"] = "double",
        ["Int32"] = "int32_t",
        ["UInt32"] = "uint32_t",
        ["UInt64"] = "uint64_t",
        ["UIntPtr"] = "size_t",
        ["Void"] = "void",
        ["Flag"] = "bool",
        ["Text"] = "const char*",
        ["String"] = "const char*",
        ["Byte"] = "const void",
        ["DrawLayers"] = "uint32_t",
        ["LinkPermissions"] = "uint32_t",
        ["PackId"] = "skulk_pack",
        ["WorldId"] = "skulk_world",
        ["LevelObject"] = "skulk_object",
        ["AttributeInfo"] = "skulk_attribute",
        ["WorldEvent"] = "skulk_event",
        ["CameraView"] = "skulk_camera",
        ["CallData"] = "skulk_call",
        ["NodeDef"] = "skulk_node",
        ["LayerMotion"] = "skulk_motion",
        ["SkeletonJoint"] = "skulk_joint",
        ["BlackboardKey"] = "skulk_key",
        ["GameInfo"] = "skulk_game",
        ["LinkInfo"] = "skulk_link",
        ["DebugLine"] = "skulk_line",
        ["FrameInfo"] = "skulk_frame",
    };

    private static string Header => Regex.Replace(File.ReadAllText(Path.Join(Checkout, "runtime/api/skulk.h")), "//.*", "");

    private static Type[] Types => typeof(World).Assembly.GetTypes();

    private static MethodInfo[] Functions => Types.Single(type => type.Name == "Native").GetMethods(BindingFlags.Public | BindingFlags.Static);

    public static void EachFunctionHasItsCSignature()
    {
        ExpectSame(Functions.Select(function => function.Name), Regex.Matches(Header, @"SKULK_API [\w *]+ (skulk_\w+)\("));
        Compile(Functions.Select(function =>
        {
            // C# has no const pointers, and only these two take a call that they leave alone.
            bool readsCall = function.Name is "skulk_node_id" or "skulk_read_port";
            IEnumerable<string> parameters = function.GetParameters().Select(
                each => (each.IsIn || (readsCall && each.Position == 0) ? "const " : "") + CName(each.ParameterType));
            string signature = $"{CName(function.ReturnType)}({string.Join(", ", parameters.DefaultIfEmpty("void"))})";
            return $"__builtin_types_compatible_p(__typeof__({function.Name}), {signature})";
        }));
    }

    public static void EachFunctionIsOffered()
    {
        string sources = string.Concat(Directory.GetFiles(Path.Join(Checkout, "runtime/bindings/csharp"), "*.cs").Select(File.ReadAllText));
        foreach (MethodInfo function in Functions)
        {
            Expect(sources.Contains($"Native.{function.Name}(", StringComparison.Ordinal), function.Name);
        }
    }

    public static void EachStructHasItsCLayout()
    {
        var claims = new List<string>();
        foreach (Match declared in Regex.Matches(Header, @"typedef struct (skulk_\w+) \{(.*?)\}", RegexOptions.Singleline))
        {
            string name = declared.Groups[1].Value;
            Type type = Types.Single(each => each.IsValueType && CName(each) == name);
            FieldInfo[] fields = type.GetFields(BindingFlags.Public | BindingFlags.Instance);
            string members = Regex.Replace(declared.Groups[2].Value, @"\(.*?\);", ";", RegexOptions.Singleline);
            Expect(fields.Length == members.Count(letter => letter is ';' or ','), name);
            claims.Add($"sizeof({name}) == {Marshal.SizeOf(type)}");
            foreach (FieldInfo field in fields)
            {
                string member = $"(({name}*)0)->{SnakeCase(field.Name)}";
                claims.Add($"offsetof({name}, {SnakeCase(field.Name)}) == {Marshal.OffsetOf(type, field.Name)}");
                claims.Add(field.FieldType == typeof(IntPtr) || field.IsDefined(typeof(FixedBufferAttribute))
                    ? $"sizeof({member}) == {Marshal.SizeOf(field.FieldType)}"
                    : $"__builtin_types_compatible_p(__typeof__({member}), {CName(field.FieldType)})");
            }
        }
        Compile(claims);
    }

    public static void EachConstantHasItsCValue()
    {
        int matched = 0;
        foreach (Type type in Types.Where(each => each.IsEnum))
        {
            string opening = type == typeof(DrawLayers) ? "SKULK_DRAW_BODIES"
                : type == typeof(LinkPermissions) ? "SKULK_ALLOW_PAUSING"
                : $@"typedef int32_t {CName(type)};";
            string declared = Regex.Match(Header, opening + @".*?\}", RegexOptions.Singleline).Value;
            foreach (Match constant in Regex.Matches(declared, @"(SKULK_\w+) = (\w+)"))
            {
                string digits = constant.Groups[2].Value;
                string? own = Enum.GetName(type, Convert.ToInt32(digits, digits.StartsWith("0x", StringComparison.Ordinal) ? 16 : 10));
                Expect(own != null && constant.Groups[1].Value.EndsWith('_' + SnakeCase(own), StringComparison.OrdinalIgnoreCase), constant);
                ++matched;
            }
        }
        Expect(matched + 1 == Regex.Count(Header, @"SKULK_\w+ = "), matched);
        Compile([$"SKULK_STEPS_PER_SECOND == {SkulkRuntime.StepsPerSecond}"]);
    }

    private static string SnakeCase(string name) => Regex.Replace(name, "(?<=.)[A-Z]", "_$0").ToLowerInvariant();

    private static string CName(Type type) =>
        type.HasElementType ? CName(type.GetElementType()!) + "*"
        : type == typeof(IntPtr) ? "skulk_runtime*"
        : CNames.GetValueOrDefault(type.Name, "skulk_" + SnakeCase(type.Name));

    private static void ExpectSame(IEnumerable<string> own, MatchCollection declared)
    {
        var differing = own.ToHashSet();
        differing.SymmetricExceptWith(declared.Select(match => match.Groups[1].Value));
        Expect(differing.Count == 0, string.Join(", ", differing));
    }

    private static void Compile(IEnumerable<string> claims)
    {
        var source = new StringBuilder("#include <skulk.h>\n");
        foreach (string claim in claims)
        {
            source.Append("_Static_assert(").Append(claim).Append(", \"\");\n");
        }
        string file = Path.Join(Scratch, "claims.c");
        File.WriteAllText(file, source.ToString());
        Run("cc", "-fsyntax-only", "-I", Path.Join(Checkout, "runtime/api"), file);
    }
}
