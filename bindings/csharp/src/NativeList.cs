using System;

namespace Riposte
{
    /// <summary>An array that the library owns, read in place. It throws once its owner has moved on.</summary>
    public unsafe struct NativeList<T> where T : unmanaged
    {
        private readonly T* items;
        private readonly NativeObject owner;
        private readonly int version;
        private int position;

        internal NativeList(NativeObject owner, T* items, uint count)
        {
            this.owner = owner;
            this.items = items;
            version = owner.Version;
            position = -1;
            Count = (int)count;
        }

        public int Count { get; }

        public ref readonly T this[int index]
        {
            get
            {
                if ((uint)index >= (uint)Count)
                {
                    throw new ArgumentOutOfRangeException(nameof(index));
                }
                return ref Items[index];
            }
        }

        public ref readonly T Current => ref this[position];

        internal T* Items => owner == null || owner.Version == version
            ? items
            : throw new InvalidOperationException("This list is from an earlier tick.");

        public NativeList<T> GetEnumerator() => this;

        public bool MoveNext() => ++position < Count;
    }
}
