using System;
using System.Threading;

namespace Riposte
{
    /// <summary>Something that the library made. No finalizer frees it: dispose of it.</summary>
    public abstract class NativeObject : IDisposable
    {
        private IntPtr handle;
        private int users = 1;
        private bool disposed;

        /// <summary>For calls through Native.</summary>
        public IntPtr Handle
        {
            get => disposed ? throw new ObjectDisposedException(GetType().Name) : handle;
            private protected set => handle = value;
        }

        /// <summary>Goes up whenever the lists that it has lent out go stale.</summary>
        internal int Version { get; private protected set; }

        /// <summary>Rules that worlds still use are freed with the last of those.</summary>
        public void Dispose()
        {
            if (!disposed)
            {
                disposed = true;
                Version++;
                Release();
            }
            GC.SuppressFinalize(this);
        }

        internal void Retain() => Interlocked.Increment(ref users);

        internal void Release()
        {
            if (Interlocked.Decrement(ref users) == 0)
            {
                Destroy(handle);
            }
        }

        private protected abstract void Destroy(IntPtr made);
    }
}
