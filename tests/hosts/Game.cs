// Plays the example game's scene through most of the C# package's calls.

using System;
using System.IO;
using System.Linq;
using System.Numerics;
using Covey;

internal static class Game
{
    private static void Expect(bool holds, string what)
    {
        if (!holds) throw new InvalidOperationException(what);
    }

    private static CoveyException FailureOf(Action action)
    {
        try
        {
            action();
        }
        catch (CoveyException failure)
        {
            return failure;
        }
        throw new InvalidOperationException("it did not fail");
    }

    private static void Play(World world)
    {
        world.MoveEntity("player", new Vector3(0, 0.35f, 9));
        for (int tick = 0; tick < 30; ++tick) world.Step();
        Hit[] hits = null;
        Expect(world.FindWithin(Vector3.Zero, 50, default(Text), ref hits) == 4, "four raiders");
        world.Send("hit", hits[0].Entity, hits[0].Index, 40);
        world.Step();
        Expect(world.GetValue("raiders", hits[0].Index, "health") == 60, "health");
        Expect(world.GetState("raiders", hits[0].Index, out _) == world.GetHandle("reel"), "state");
        SceneEvent[] events = null;
        int count = world.ReadEvents(ref events);
        Expect(events.Take(count).Any(one => one.Detail.ToString() == "reel"), "event");

        Corner[] corners = null;
        Vector3 side = 3 * Vector3.UnitX;
        Expect(world.FindPath("raiders", -side, side, out bool reaches, ref corners) > 1 && reaches, "path");
        Vector3[] points = { new Vector3(-9, 7, -9), new Vector3(0, 7, 9), new Vector3(9, 7, -9) };
        string mesh = world.AddMesh(points, new[] { new Triangle { A = 0, B = 1, C = 2 } });
        string roof = "{'components': {'obstacle': {'shape': 'mesh', 'mesh': 'PATH'}}}";
        world.SetEntity("roof", roof.Replace('\'', '"').Replace("PATH", mesh));
        world.Step();
        Expect(world.CastRay(9 * Vector3.UnitY, Vector3.Zero).Entity.ToString() == "roof", "ray");
    }

    private static void Main(string[] arguments)
    {
        using (var world = new World(arguments[0]))
        using (var hosted = new World(arguments[0], path => File.Exists(path) ? File.ReadAllBytes(path) : null))
        {
            Play(world);
            GC.Collect();
            hosted.LoadGame(world.SaveGame());
            world.Step();
            hosted.Step();
            Expect(hosted.Hash == world.Hash && hosted.Clock.Tick == 33, "the saved game");

            // The model is read now, through the game's function.
            Draw[] draws = null;
            Clip[] clips = null;
            int count = hosted.ReadDraws(ref draws);
            Draw raiders = draws.Take(count).First(draw => draw.Entity == hosted.GetHandle("raiders"));
            count = hosted.ReadClips(raiders.Mesh, ref clips);
            Expect(clips.Take(count).Any(clip => clip.Name.ToString() == "run"), "clips");

            Expect(FailureOf(() => world.Despawn("raidérs", 0)).Message.Contains("raidérs"), "a message");
            Expect(FailureOf(() => world.LoadGame(new byte[9])).Status == Status.SavedGame, "a status");
        }
        string guards = Path.GetDirectoryName(arguments[0]) + "/../../../resources/scenes/guards.covey.json";
        Func<string, byte[]> noModels = path => path == guards ? File.ReadAllBytes(path) : throw new IOException();
        Expect(FailureOf(() => new World(guards, noModels).Dispose()).InnerException is IOException, "a cause");
        Console.WriteLine("All is as expected.");
    }
}
