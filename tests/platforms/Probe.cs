// packaging/platforms/hashes.py says what a probe does.

using var world = new Covey.World(args[1]);
PrintHashAfter(int.Parse(args[0]));
world.LoadGame(System.IO.File.ReadAllBytes(args[2]));
PrintHashAfter(30);

void PrintHashAfter(int ticks)
{
    while (ticks-- > 0) world.Step();
    System.Console.WriteLine(world.Hash);
}
