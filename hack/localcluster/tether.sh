#!/bin/sh
# Run through a link that tether.go makes. It becomes the program that the link stands for, and leaves
# a watcher in the same process group, which kills that group once nobody holds the lifeline open.
echo $$ >"$0.pid"
exec 3<"${0%/*}/lifeline"
sh -c 'trap "" TERM; read -r _; kill -s KILL -- "-$0"' $$ <&3 >/dev/null 2>&1 &
read -r variables <"$0.env"
exec env $variables "$(readlink "$0.program")" "$@" 3<&-
