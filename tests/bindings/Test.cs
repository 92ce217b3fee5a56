// The C# binding. run.sh gives it the exported campaign and this folder.
using System;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using Gridwright;

internal static class Test
{
    private static void Main(string[] folders)
    {
        using (Game campaign = Game.Open(Reader(folders[0])))
        {
            EachSolutionWins(campaign);
            APieceGlidesAndItsSpriteHasPixels(campaign);
        }
        using (Game sample = Game.Open(Reader(folders[1]), "sample/pack.json"))
        {
            TellsOfTheGameAndItsLevel(sample);
            TellsOfAPlay(sample.Play(0));
            RestartsUndoesAndRestores(sample.Play(0), sample.Play(0));
            SaysWhatIsWrong(sample);
        }
    }

    private static Func<string, byte[]> Reader(string folder) => name => File.ReadAllBytes(Path.Combine(folder, name));

    private static void Check(bool holds, [CallerLineNumber] int line = 0)
    {
        if (!holds) throw new InvalidOperationException($"Test.cs:{line} does not hold");
    }

    private static bool Fails(ErrorCode code, string words, Action call)
    {
        try
        {
            call();
            return false;
        }
        catch (GridwrightException error)
        {
            return error.Code == code && error.Message.Contains(words);
        }
    }

    private static void EachSolutionWins(Game game)
    {
        Check(game.LevelCount >= 30);
        for (int index = 0; index < game.LevelCount; ++index)
        {
            using (Play play = game.Play(index))
            {
                Level level = game.Level(index);
                Check(level.Solution.All(play.Step));
                View view = play.View();
                Check(view.Status == Status.Won && view.Stars == 3 && view.ActionsUsed == level.Solution.Count);
            }
        }
    }

    private static void APieceGlidesAndItsSpriteHasPixels(Game game)
    {
        Check(game.Level(0).ThreeStars == 22 && game.Level(0).TwoStars == 30);
        Play play = game.Play(0);
        int hero = play.Entities().Single(entity => entity.Id == "hero").Number;
        Func<Item> drawn = () => play.Draw().First(item => item.Entity == hero);
        float start = drawn().X;
        play.Step("right");
        Check(play.Advance(0.03f) == PictureMotion.Stepping && drawn().X > start && drawn().X < start + 1);
        Check(play.Advance(60) != PictureMotion.Stepping && Math.Abs(drawn().X - start - 1) < 0.001);
        Check(drawn().Shape == Shape.Sprite && drawn().Colour == 0xFFFFFFFF && drawn().D > 0);
        SpriteImage sprite = game.Sprite(drawn().Sprite);
        Check(sprite.Pixels.Length == 4 * sprite.Width * sprite.Height && sprite.Pixels.Any(part => part != 0));
        Check(play.Draw(new Rectangle(0, 0, 1, 1)).Length < play.Draw().Length);
    }

    private static void TellsOfTheGameAndItsLevel(Game game)
    {
        Check(game.Name == "Ёж 🦔" && game.Author == "Café" && string.Join("|", game.Ending) == "Конец|終");
        Level level = game.Level(0);
        Check(level.Name == "Нора" && level.Message == "Go → east." && level.Chapter == "Début");
        Check(level.Width == 5 && level.Height == 2 && level.TurnLimit == 50 && level.Seed == 4000000000);
        Check(level.Minimum == null && level.Solution.Count == 0 && level.TickSeconds == 0.5f);
        Check(level.Goal.Contains("exit") && game.Play(0).Transcript().Contains(level.Fingerprint));
    }

    private static void TellsOfAPlay(Play play)
    {
        Check(play.Actions[7].Name == "sing" && play.Actions[7].Key == "Q");
        Check(!play.IsUseful("left") && play.IsUseful("right") && !play.Undo());
        int hero = play.Entities().Single(entity => entity.Id == "ёж" && entity.X == 1 && entity.Y == 1).Number;
        int key = play.Entities().Single(entity => entity.Kind == "key").Number;
        Check(play.Components(key).Contains("key") && play.Field(key, "key", "key_id") == "clé");
        var points = play.Draw().First(item => item.Shape == Shape.Triangles).Points;
        Check(points.Count % 3 == 0 && points.Any(point => point.X > 0) && points.Any(point => point.Y > 0));

        play.Step("right");
        TurnEvent move = play.Events().Single(each => each.Kind == EventKind.Moved);
        Check(move.Entity == hero && move.Other == null && move.Text == "human");
        Check(move.From.Equals(new Point(1, 1)) && move.To.Equals(new Point(2, 1)));
        play.Step("pick_up");
        Check(play.Events().Single(each => each.Kind == EventKind.PickedUp).Other == key);
        Check(play.Readout().Single(reading => reading.Name == "Carrying").Value.Contains("key"));
        Check(play.Step("sing") && play.Messages().Single() == "Ля ♪");
        Check(play.IsTicking() && play.Tick() && play.View().Turn == 4 && play.View().CanUndo);
        Check(play.View().Screen.Equals(new Rectangle(0, 0, 5, 2)));
    }

    private static void RestartsUndoesAndRestores(Play play, Play other)
    {
        play.Step("right");
        string saved = play.Save(), state = play.State();
        Check(play.Restart() && play.State() == other.State());
        Check(play.Undo() && play.State() == state);
        other.Restore(saved);
        Check(other.State() == state);
    }

    private static void SaysWhatIsWrong(Game game)
    {
        Play play = game.Play(0), other = game.Play(0);
        Check(Fails(ErrorCode.BadArgument, "no level 1", () => game.Level(1)));
        Check(Fails(ErrorCode.BadArgument, "jump", () => play.Step("jump")));
        Check(Fails(ErrorCode.BadArgument, "clé", () => play.Field(0, "clé", "x")));
        Check(Fails(ErrorCode.BadFile, "the saved play", () => play.Restore("{")));
        Check(Fails(ErrorCode.BadFile, "ёж.json", () => Game.Open(name => new byte[1], "ёж.json")));
        Check(Fails(ErrorCode.BadFile, "pack.json: cannot be read", () => Game.Open(name => null)));
        other.Dispose();
        Check(Fails(ErrorCode.BadHandle, "no open play", () => other.Undo()));
        Check(Fails(ErrorCode.BadHandle, "no open play", () => other.Save()));
        game.Dispose();
        Check(Fails(ErrorCode.BadHandle, "no open play", () => play.Undo()));
    }
}
