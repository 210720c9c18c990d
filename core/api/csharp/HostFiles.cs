using System;
using System.Runtime.InteropServices;

namespace Covey
{
    /// <summary>Lets the library read files through a function of the game's.</summary>
    internal sealed class HostFiles : IDisposable
    {
        private delegate IntPtr ReadFile(IntPtr user, Handle path, out UIntPtr length);

        /// <summary>Unity's IL2CPP knows a callback by an attribute of this name.</summary>
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) { }
        }

        private static readonly ReadFile Callback = Read;
        private readonly Func<string, byte[]> read;
        private GCHandle self, pinned;

        internal HostFiles(Func<string, byte[]> read)
        {
            this.read = read;
            self = GCHandle.Alloc(this, GCHandleType.Weak);
        }

        internal Host Host => new Host
        {
            User = GCHandle.ToIntPtr(self),
            ReadFile = Marshal.GetFunctionPointerForDelegate(Callback),
        };

        /// <summary>What the game's function last threw. No exception may pass through the library.</summary>
        internal Exception Failure { get; set; }

        public void Dispose()
        {
            if (pinned.IsAllocated) pinned.Free();
            if (self.IsAllocated) self.Free();
        }

        [MonoPInvokeCallback(typeof(ReadFile))]
        private static IntPtr Read(IntPtr user, Handle path, out UIntPtr length)
        {
            var files = (HostFiles)GCHandle.FromIntPtr(user).Target;
            if (files.pinned.IsAllocated) files.pinned.Free();
            byte[] bytes = null;
            try
            {
                bytes = files.read(path.ToString());
            }
            catch (Exception failure)
            {
                files.Failure = failure;
            }
            length = (UIntPtr)(bytes?.Length ?? 0);
            if (bytes == null) return IntPtr.Zero;
            files.pinned = GCHandle.Alloc(bytes, GCHandleType.Pinned);
            return files.pinned.AddrOfPinnedObject();
        }
    }
}
