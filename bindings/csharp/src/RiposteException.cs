using System;

namespace Riposte
{
    /// <summary>A call failed, and changed nothing.</summary>
    public sealed class RiposteException : Exception
    {
        public RiposteException(uint status, string message) : base(message)
        {
            Status = status;
        }

        /// <summary>One of the Rp.Error constants.</summary>
        public uint Status { get; }

        internal static unsafe IntPtr ThrowIfNull(IntPtr made, Error* error)
        {
            return made != IntPtr.Zero
                ? made
                : throw new RiposteException((uint)error->Status, Utf8.Decode(error->Message));
        }

        internal static unsafe void ThrowIfFailed(int status)
        {
            if (status != Rp.Ok)
            {
                throw new RiposteException((uint)status, Utf8.Decode(Native.rp_status_text(status)));
            }
        }
    }
}
