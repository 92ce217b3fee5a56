// Gridwright's runtime for C#, as in Unity and Godot. It needs the library libgridwright.so or gridwright.dll.
// The manual's page engines.md says where both go, and gridwright.h what each function does.
using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

// No name here is one of System's, Unity's or Godot's, so all can be used side by side.
namespace Gridwright
{
    public enum ErrorCode { BadHandle = -1, BadArgument = -2, BadFile = -3, NotLoaded = -4, NoMemory = -5, Failed = -6 }

    public enum Status { Playing, Won, Lost }

    public enum EventKind { Moved, Created, Removed, Changed, Blocked, Hurt, Teleported, PickedUp, Other }

    public enum Shape { Sprite, Triangles, Line }

    /// <summary>Stepping while the latest step is shown, and Looping if only sprites animate.</summary>
    public enum PictureMotion { Still, Stepping, Looping }

    public sealed class GridwrightException : Exception
    {
        internal GridwrightException(ErrorCode code, string message) : base(message) { Code = code; }

        public ErrorCode Code { get; }
    }

    /// <summary>An exported pack or level. With its plays, it is for one thread at a time.</summary>
    public sealed class Game : IDisposable
    {
        private readonly int game;

        private Game(int game)
        {
            this.game = game;
            Name = Native.Text(Native.gridwright_game_text(game, 0));
            Author = Native.Text(Native.gridwright_game_text(game, 1));
            Ending = Native.Lines(Native.gridwright_game_text(game, 2));
            LevelCount = Native.Number(Native.gridwright_level_count(game));
        }

        public string Name { get; }
        public string Author { get; }
        /// <summary>The messages after the last level.</summary>
        public IReadOnlyList<string> Ending { get; }
        public int LevelCount { get; }

        /// <summary>Loads an export.</summary>
        /// <param name="read">Gives one of its files by name, such as "pack.json" or "atlas/atlas.png".</param>
        /// <param name="entry">A pack's index, or the file of one level.</param>
        public static Game Open(Func<string, byte[]> read, string entry = "pack.json")
        {
            if (Native.gridwright_interface_version() < Native.InterfaceVersion)
                throw new GridwrightException(ErrorCode.Failed, "the library is older than Gridwright.cs");
            byte[] file = BytesOf(read, entry);
            int game = Native.Number(Native.gridwright_game_open(Native.Utf8(entry), file, file.Length));
            string folder = entry.Substring(0, entry.LastIndexOf('/') + 1);
            try
            {
                for (string name; (name = Native.Text(Native.gridwright_game_next_file(game))).Length > 0;)
                {
                    file = BytesOf(read, folder + name);
                    Native.Number(Native.gridwright_game_add_file(game, file, file.Length));
                }
                return new Game(game);
            }
            catch
            {
                Native.gridwright_game_close(game);
                throw;
            }
        }

        /// <summary>Levels are counted from 0.</summary>
        public Level Level(int index)
        {
            Native.Number(Native.gridwright_level(game, index, out Native.Level level));
            return new Level(level, which => Native.Text(Native.gridwright_level_text(game, index, which)));
        }

        public Play Play(int index) => new Play(Native.Number(Native.gridwright_play_open(game, index)));

        /// <summary>A number stands for the same pixels while the game is open, so make each texture once.</summary>
        public SpriteImage Sprite(int sprite)
        {
            Native.Number(Native.gridwright_sprite(game, sprite, out Native.Sprite found));
            var pixels = new byte[4 * found.Width * found.Height];
            Native.Number(Native.gridwright_sprite_pixels(game, sprite, pixels, pixels.Length));
            return new SpriteImage(found, pixels);
        }

        /// <summary>Closes its plays too.</summary>
        public void Dispose() => Native.gridwright_game_close(game);

        private static byte[] BytesOf(Func<string, byte[]> read, string name) =>
            read(name) ?? throw new GridwrightException(ErrorCode.BadFile, name + ": cannot be read");
    }

    /// <summary>One level being played. Game.Play starts one.</summary>
    public sealed class Play : IDisposable
    {
        private const int TickAction = -1;
        private readonly int play;
        private readonly PlayerAction[] actions;

        internal Play(int play)
        {
            this.play = play;
            actions = new PlayerAction[Native.Number(Native.gridwright_action_count(play))];
            for (int i = 0; i < actions.Length; ++i)
            {
                actions[i] = new PlayerAction(Native.Text(Native.gridwright_action_text(play, i, 0)),
                                              Native.Text(Native.gridwright_action_text(play, i, 1)));
            }
        }

        /// <summary>Those on offer to a player.</summary>
        public IReadOnlyList<PlayerAction> Actions => actions;

        /// <summary>This and the next three say whether the play changed.</summary>
        public bool Step(string action) => Native.Number(Native.gridwright_step(play, IndexOf(action))) == 1;
        /// <summary>Time passes in a real-time game.</summary>
        public bool Tick() => Native.Number(Native.gridwright_step(play, TickAction)) == 1;
        public bool Undo() => Native.Number(Native.gridwright_undo(play)) == 1;
        public bool Restart() => Native.Number(Native.gridwright_restart(play)) == 1;

        /// <summary>Whether a real-time game's clock should run.</summary>
        public bool IsTicking() => Native.Number(Native.gridwright_is_ticking(play)) == 1;

        /// <summary>Whether the action is "wait", or would do something that waiting would not.</summary>
        public bool IsUseful(string action) =>
            Native.Number(Native.gridwright_action_is_useful(play, IndexOf(action))) == 1;

        public string Save() => Native.Text(Native.gridwright_save(play));
        /// <summary>Throws, and changes nothing, if it is of another level or another version of this one.</summary>
        public void Restore(string saved) => Native.Number(Native.gridwright_restore(play, Native.Utf8(saved)));

        public View View()
        {
            Native.Number(Native.gridwright_view(play, out Native.View view));
            return new View(view);
        }

        /// <summary>Of the latest step.</summary>
        public string[] Messages() => Native.Lines(Native.gridwright_play_text(play, 0));
        /// <summary>Health, counters, what is carried and so on.</summary>
        public Reading[] Readout() =>
            Array.ConvertAll(Native.Lines(Native.gridwright_play_text(play, 1)), line => new Reading(line));
        /// <summary>The state, as a level file.</summary>
        public string State() => Native.Text(Native.gridwright_play_text(play, 2));
        /// <summary>The actions that stand, as a transcript file.</summary>
        public string Transcript() => Native.Text(Native.gridwright_play_text(play, 3));

        public Entity[] Entities() =>
            Array.ConvertAll(List<Native.Entity>(Native.gridwright_entities), each => new Entity(
                each,
                Native.Text(Native.gridwright_entity_text(play, each.Number, 0)),
                Native.Text(Native.gridwright_entity_text(play, each.Number, 1))));

        public string[] Components(int entity) => Native.Lines(Native.gridwright_entity_text(play, entity, 2));

        /// <summary>By the names in level files. Text comes as it is, and any other value as JSON.</summary>
        public string Field(int entity, string component, string field) =>
            Native.Text(Native.gridwright_field(play, entity, Native.Utf8(component), Native.Utf8(field)));

        /// <summary>What the latest step did, in order.</summary>
        public TurnEvent[] Events()
        {
            Native.Event[] found = List<Native.Event>(Native.gridwright_events);
            var events = new TurnEvent[found.Length];
            for (int i = 0; i < found.Length; ++i)
                events[i] = new TurnEvent(found[i], Native.Text(Native.gridwright_event_text(play, i)));
            return events;
        }

        /// <summary>Lets time pass for the picture alone. A step's start is shown until this is called.</summary>
        public PictureMotion Advance(float seconds) =>
            (PictureMotion)Native.Number(Native.gridwright_advance(play, seconds));

        /// <summary>What to draw of the view's screen, back to front. Clip it to that.</summary>
        public Item[] Draw() => Draw(View().Screen);

        public Item[] Draw(Rectangle cells)
        {
            Native.Number(Native.gridwright_draw(play, cells.X, cells.Y, cells.Width, cells.Height));
            Point[] points = List<Point>(Native.gridwright_draw_points);
            return Array.ConvertAll(List<Native.Item>(Native.gridwright_draw_items), item => new Item(item, points));
        }

        public void Dispose() => Native.gridwright_play_close(play);

        private T[] List<T>(Func<int, T[], int, int> fill)
        {
            var list = new T[Native.Number(fill(play, Array.Empty<T>(), 0))];
            Native.Number(fill(play, list, list.Length));
            return list;
        }

        private int IndexOf(string action)
        {
            int index = Array.FindIndex(actions, each => each.Name == action);
            if (index >= 0) return index;
            throw new GridwrightException(ErrorCode.BadArgument, "the level has no action \"" + action + "\"");
        }
    }

    public sealed class Level
    {
        private readonly Native.Level level;

        internal Level(Native.Level level, Func<int, string> text)
        {
            this.level = level;
            Name = text(0);
            Message = text(1);
            Chapter = text(2);
            Solution = Native.Split(text(3), ',');
            Fingerprint = text(4);
            Goal = text(5);
        }

        public string Name { get; }
        /// <summary>Several messages have a line each.</summary>
        public string Message { get; }
        public string Chapter { get; }
        /// <summary>What wins it and what loses it, in words.</summary>
        public string Goal { get; }
        /// <summary>Changes with the board and the rules.</summary>
        public string Fingerprint { get; }
        /// <summary>Names of actions. Empty if the export has none.</summary>
        public IReadOnlyList<string> Solution { get; }
        public int Width => level.Width;
        public int Height => level.Height;
        public int? Minimum => Native.Optional(level.Minimum);
        /// <summary>The most actions that earn three stars.</summary>
        public int? ThreeStars => Native.Optional(level.ThreeStars);
        public int? TwoStars => Native.Optional(level.TwoStars);
        public int? TurnLimit => Native.Optional(level.TurnLimit);
        public uint Seed => level.Seed;
        /// <summary>0xRRGGBBAA, or 0 if the art names none.</summary>
        public uint Background => level.Background;
        /// <summary>In a real-time game, the time from one Tick to the next. Else 0.</summary>
        public float TickSeconds => level.TickSeconds;
    }

    public sealed class SpriteImage
    {
        private readonly Native.Sprite sprite;

        internal SpriteImage(Native.Sprite sprite, byte[] pixels) { this.sprite = sprite; Pixels = pixels; }

        public int Width => sprite.Width;
        public int Height => sprite.Height;
        /// <summary>If not, scale it without filtering.</summary>
        public bool IsSmooth => sprite.IsSmooth != 0;
        /// <summary>Red, green, blue and alpha, by rows from the top.</summary>
        public byte[] Pixels { get; }
    }

    /// <summary>In cells, from the board's top left corner.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Point
    {
        public Point(float x, float y) { X = x; Y = y; }

        public float X { get; }
        public float Y { get; }
    }

    public struct Rectangle
    {
        public Rectangle(int x, int y, int width, int height) { X = x; Y = y; Width = width; Height = height; }

        public int X { get; }
        public int Y { get; }
        public int Width { get; }
        public int Height { get; }
    }

    public struct PlayerAction
    {
        internal PlayerAction(string name, string key) { Name = name; Key = key; }

        public string Name { get; }
        /// <summary>The key that the rules give it, or empty.</summary>
        public string Key { get; }
    }

    public struct View
    {
        private readonly Native.View view;

        internal View(Native.View view) { this.view = view; }

        public Status Status => (Status)view.Status;
        public int ActionsUsed => view.ActionsUsed;
        public int Turn => view.Turn;
        public int Score => view.Score;
        /// <summary>Of a win that can be held against the thresholds. Else 0.</summary>
        public int Stars => view.Stars;
        public bool CanUndo => view.CanUndo != 0;
        /// <summary>The cells that a player should see.</summary>
        public Rectangle Screen => new Rectangle(view.X, view.Y, view.Width, view.Height);
    }

    public struct Reading
    {
        internal Reading(string line)
        {
            int tab = line.IndexOf('\t');
            Name = line.Substring(0, tab);
            Value = line.Substring(tab + 1);
        }

        public string Name { get; }
        public string Value { get; }
    }

    public struct Entity
    {
        private readonly Native.Entity entity;

        internal Entity(Native.Entity entity, string kind, string id) { this.entity = entity; Kind = kind; Id = id; }

        /// <summary>It keeps this number while it lives.</summary>
        public int Number => entity.Number;
        /// <summary>-1 if it is not on the board, as is Y.</summary>
        public int X => entity.X;
        public int Y => entity.Y;
        /// <summary>Its appearance, such as "box".</summary>
        public string Kind { get; }
        /// <summary>The designer's, or empty.</summary>
        public string Id { get; }
    }

    public struct TurnEvent
    {
        private readonly Native.Event found;

        internal TurnEvent(Native.Event found, string text) { this.found = found; Text = text; }

        public EventKind Kind => (EventKind)found.Kind;
        public int Entity => found.Entity;
        /// <summary>What blocked it, hurt it or was picked up.</summary>
        public int? Other => Native.Optional(found.Other);
        public Point From => new Point(found.FromX, found.FromY);
        public Point To => new Point(found.X, found.Y);
        /// <summary>The entity's kind; for Changed the component and field; for Other a verb.</summary>
        public string Text { get; }
    }

    /// <summary>A sprite's point (u, v), each from 0 to 1, goes to (A u + C v + X, B u + D v + Y).</summary>
    public struct Item
    {
        private readonly Native.Item item;
        private readonly Point[] points;

        internal Item(Native.Item item, Point[] points) { this.item = item; this.points = points; }

        public Shape Shape => (Shape)item.Shape;
        /// <summary>For Game.Sprite, or -1.</summary>
        public int Sprite => item.Sprite;
        public float A => item.A;
        public float B => item.B;
        public float C => item.C;
        public float D => item.D;
        public float X => item.X;
        public float Y => item.Y;
        /// <summary>Three for each triangle, or those that a line goes through.</summary>
        public IReadOnlyList<Point> Points => new ArraySegment<Point>(points, item.FirstPoint, item.PointCount);
        public float LineWidth => item.LineWidth;
        /// <summary>0xRRGGBBAA. A sprite is multiplied by it.</summary>
        public uint Colour => item.Colour;
        public int? Entity => Native.Optional(item.Entity);
    }

    // Text is passed as bytes, since .NET Standard 2.0 cannot marshal UTF-8.
    internal static class Native
    {
        internal const int InterfaceVersion = 1;
        private const string Library = "gridwright";
        private const CallingConvention Cdecl = CallingConvention.Cdecl;

        internal static int Number(int result) => result >= 0 ? result : throw Error();

        internal static string Text(IntPtr text)
        {
            if (text == IntPtr.Zero) throw Error();
            int length = 0;
            while (Marshal.ReadByte(text, length) != 0) ++length;
            var bytes = new byte[length];
            Marshal.Copy(text, bytes, 0, length);
            return Encoding.UTF8.GetString(bytes);
        }

        internal static string[] Lines(IntPtr text) => Split(Text(text), '\n');
        internal static string[] Split(string text, char mark) =>
            text.Length > 0 ? text.Split(mark) : Array.Empty<string>();
        internal static byte[] Utf8(string text) => Encoding.UTF8.GetBytes(text + "\0");
        internal static int? Optional(int number) => number != -1 ? number : (int?)null;

        private static GridwrightException Error() =>
            new GridwrightException((ErrorCode)gridwright_error_code(), Text(gridwright_error()));

        [StructLayout(LayoutKind.Sequential)]
        internal struct Level
        {
            public int Width, Height, Minimum, ThreeStars, TwoStars, TurnLimit;
            public uint Seed, Background;
            public float TickSeconds;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct View
        {
            public int Status, ActionsUsed, Turn, Score, Stars, CanUndo, X, Y, Width, Height;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Entity
        {
            public int Number, X, Y;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Event
        {
            public int Kind, Entity, Other, FromX, FromY, X, Y;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Item
        {
            public int Shape, Sprite;
            public float A, B, C, D, X, Y;
            public int FirstPoint, PointCount;
            public float LineWidth;
            public uint Colour;
            public int Entity;
        }

        [StructLayout(LayoutKind.Sequential)]
        internal struct Sprite
        {
            public int Width, Height, IsSmooth;
        }

        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_interface_version();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_error();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_error_code();
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_game_open(byte[] name, byte[] bytes, int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_game_next_file(int game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_game_add_file(int game, byte[] bytes, int size);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_game_close(int game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_game_text(int game, int which);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_level_count(int game);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_level(int game, int level, out Level found);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_level_text(int game, int level, int which);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_play_open(int game, int level);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_play_close(int play);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_action_count(int play);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_action_text(int play, int action, int which);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_action_is_useful(int play, int action);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_step(int play, int action);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_undo(int play);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_restart(int play);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_is_ticking(int play);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_save(int play);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_restore(int play, byte[] saved);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_view(int play, out View found);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_play_text(int play, int which);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_entities(int play, [Out] Entity[] list, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_entity_text(int play, int entity, int which);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_field(int play, int entity, byte[] component, byte[] field);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_events(int play, [Out] Event[] list, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern IntPtr gridwright_event_text(int play, int index);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_advance(int play, float seconds);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_draw(int play, int x, int y, int width, int height);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_draw_items(int play, [Out] Item[] list, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_draw_points(int play, [Out] Point[] list, int capacity);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_sprite(int game, int sprite, out Sprite found);
        [DllImport(Library, CallingConvention = Cdecl)]
        internal static extern int gridwright_sprite_pixels(int game, int sprite, [Out] byte[] list, int capacity);
    }
}
