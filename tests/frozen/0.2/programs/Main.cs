// A game on the C# binding of Gridwright 0.2. Run in the folder above this one, it prints bindings.txt.
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Gridwright;

static class FrozenGame
{
    static string Word(object word) =>
        word == null ? "none"
        : word is bool || word is Enum ? word.ToString().ToLowerInvariant()
        : Convert.ToString(word, CultureInfo.InvariantCulture);

    static void Say(params object[] words)
    {
        byte[] line = Encoding.UTF8.GetBytes(string.Join(" ", words.Select(Word)) + "\n");
        Console.OpenStandardOutput().Write(line, 0, line.Length);
    }

    static void Show(View view)
    {
        Status status = view.Status;
        Rectangle screen = view.Screen;
        Say("view", status, view.ActionsUsed, view.Turn, view.Score, view.Stars, view.CanUndo, screen.X, screen.Y, screen.Width, screen.Height);
    }

    static void Main()
    {
        using (Game pond = Game.Open(name => File.ReadAllBytes(Path.Combine("exported-game", name))))
            Say("game", pond.Name, pond.Author, string.Join("/", pond.Ending), pond.LevelCount);
        Game game = Game.Open(File.ReadAllBytes, "exported-pack/pack.json");
        for (int i = 0; i < game.LevelCount; i++)
        {
            Level level = game.Level(i);
            Say("level", level.Name, $"[{level.Message}]", $"[{level.Chapter}]", level.Goal.Length > 0, level.Fingerprint, string.Join(",", level.Solution));
            Say("numbers", level.Width, level.Height, level.Minimum, level.ThreeStars, level.TwoStars, level.TurnLimit, level.Seed, level.Background, level.TickSeconds);
        }

        Play play = game.Play(1);
        PlayerAction own = play.Actions[7];
        Say("action", own.Name, own.Key, play.IsUseful("right"), play.IsTicking());
        Entity hero = play.Entities().First(each => each.Id == "hero");
        Say("entity", hero.Kind, hero.X, hero.Y, play.Components(hero.Number).Contains("agent"), play.Field(hero.Number, "health", "health"));
        Say("step", play.Tick(), play.Step("swap"), string.Join("/", play.Messages()), play.Step("right"));
        TurnEvent move = play.Events().First(each => each.Kind == EventKind.Moved && each.Entity == hero.Number);
        Point from = move.From;
        Say("event", move.Other, from.X, from.Y, move.To.X, move.To.Y, move.Text);
        PictureMotion motion = play.Advance(0.001f);
        Say("motion", motion);
        play.Advance(60);
        Item item = play.Draw().First(each => each.Shape == Shape.Sprite && each.Entity == hero.Number);
        SpriteImage sprite = game.Sprite(item.Sprite);
        Say("item", item.A + item.B, item.C + item.D, item.X, item.Y, item.Colour, item.LineWidth, item.Points.Count);
        Say("sprite", sprite.Width, sprite.Height, sprite.IsSmooth, sprite.Pixels.Length, play.Draw(new Rectangle(0, 0, 1, 1)).Length < play.Draw().Length);
        Say("readout", play.Readout().Any((Reading each) => each.Name.Length > 0 && each.Value.Contains("5")));
        Say("texts", play.State().Contains("gridwright-level"), play.Transcript().Contains("gridwright-transcript"));
        string saved = play.Save();
        Say("back", play.Restart(), play.Undo());
        play.Restore(File.ReadAllText("save.json"));
        Show(play.View());
        play.Restore(saved);
        for (int i = 0; i < 3; i++)
            play.Step("right");
        Show(play.View());
        play.Dispose();
        try
        {
            play.Undo();
        }
        catch (GridwrightException error)
        {
            Say("error", error.Code == ErrorCode.BadHandle);
        }
        game.Dispose();
    }
}
