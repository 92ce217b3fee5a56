// Plays an exported pack in a terminal.
// usage: play FOLDER
using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Gridwright;

internal static class Program
{
    private static readonly Dictionary<string, string> Keys = new Dictionary<string, string>
    {
        { "w", "up" }, { "a", "left" }, { "s", "down" }, { "d", "right" },
    };
    private static readonly Dictionary<string, char> Symbols = new Dictionary<string, char>
    {
        { "human", '@' }, { "player", '@' }, { "wall", '#' }, { "floor", '.' }, { "grass", '.' }, { "background", '.' },
    };

    private static int Main(string[] arguments)
    {
        if (arguments.Length != 1)
        {
            Console.Error.WriteLine("usage: play FOLDER");
            return 2;
        }
        try
        {
            using (Game game = Game.Open(name => File.ReadAllBytes(Path.Combine(arguments[0], name))))
                PlayLevels(game);
            return 0;
        }
        catch (Exception error) when (error is GridwrightException || error is IOException)
        {
            Console.Error.WriteLine(error.Message);
            return 1;
        }
    }

    private static void PlayLevels(Game game)
    {
        for (int index = 0; index < game.LevelCount; ++index)
        {
            Level level = game.Level(index);
            Console.WriteLine();
            foreach (string text in new[] { level.Name, level.Message, level.Goal }.Where(text => text.Length > 0))
                Say(text);
            using (Play play = game.Play(index))
            {
                if (!PlayToAWin(play)) return;
                Console.WriteLine($"Won in {play.View().ActionsUsed} actions. {new string('*', play.View().Stars)}");
            }
        }
        foreach (string message in game.Ending) Say(message);
    }

    // False if the player quits.
    private static bool PlayToAWin(Play play)
    {
        string[] names = play.Actions.Select(action => action.Name).ToArray();
        Console.WriteLine($"Type any of w a s d, {string.Join(", ", names)}, undo, restart or quit.");
        Show(play);
        while (play.View().Status != Status.Won)
        {
            foreach (string word in (Console.ReadLine() ?? "quit").Split().Where(word => word.Length > 0))
            {
                string action = Keys.TryGetValue(word, out string named) ? named : word;
                if (word == "quit") return false;
                if (word == "undo") play.Undo();
                else if (word == "restart") play.Restart();
                else if (names.Contains(action)) play.Step(action);
                else Console.WriteLine($"There is no action \"{word}\".");
            }
            Show(play);
        }
        return true;
    }

    private static void Show(Play play)
    {
        play.Advance(60);
        View view = play.View();
        Dictionary<int, Entity> entities = play.Entities().ToDictionary(entity => entity.Number);
        // The draw list goes from back to front, so a cell is left with what is on top.
        var cells = new Dictionary<Point, char>();
        foreach (Item item in play.Draw())
        {
            if (entities.TryGetValue(item.Entity ?? -1, out Entity entity))
                cells[new Point(entity.X, entity.Y)] = SymbolOf(entity.Kind);
        }
        foreach (int y in Enumerable.Range(view.Screen.Y, view.Screen.Height))
        {
            var row = Enumerable.Range(view.Screen.X, view.Screen.Width).Select(x => new Point(x, y));
            Say(string.Join(" ", row.Select(at => cells.TryGetValue(at, out char top) ? top : ' ')));
        }
        string readout = string.Concat(play.Readout().Select(reading => $"   {reading.Name}: {reading.Value}"));
        Say($"Actions: {view.ActionsUsed}{readout}");
        foreach (string message in play.Messages()) Say(message);
        if (view.Status == Status.Lost) Console.WriteLine("Lost. Undo or restart.");
    }

    // A game's text must not steer the terminal.
    private static void Say(string text) =>
        Console.WriteLine(string.Concat(text.Select(each => char.IsControl(each) && each != '\n' ? ' ' : each)));

    private static char SymbolOf(string kind) => Symbols.TryGetValue(kind, out char symbol) ? symbol : (kind + "?")[0];
}
