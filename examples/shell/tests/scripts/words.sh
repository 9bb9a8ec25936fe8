# Each paragraph is a script of its own, which starts in an empty directory.
echo a  b\ \ c 'd  e' "f  g" ''x"" \$y \\ "\a\$\"" a#b #c

x='a  b' y=; printf '[%s]' $x "$x" $y "$y" ''$y a${x}b $z"$z"; echo

echo "${u-a}" "${u:-b c}" "${u+d}" ${u=e} $u "${u:+f}"; e=; echo "${e-g}" "${e:-h}" "${e+i}" "${e:+j}" ${e:=k} $e

p=/usr/lib/a.tar.gz; echo ${p#*/} ${p##*/} ${p%.*} ${p%%.*} ${#p} ${p#"*"} ${p%[a-z]z} "${p#'/usr'}" ${p##*[!a-z.]}

(echo ${u:?is needed}); echo $?; (set -u; echo $u; echo no); echo $?; set -u; echo "$@" ${u-}

set -- 'a b' '' c; for x in "$@"; do echo "[$x]"; done; for x in $@; do echo "<$x>"; done; echo "$*" $# ${#1} ${#}
IFS=:; echo "$*"; printf '[%s]' x"$@"y; set --; printf '[%s]' a "$@" b "$*"; echo

set -- 1 2 3 4 5 6 7 8 9 a b; echo $10 ${10} ${12-none}; shift; echo $1; shift 3; echo $# $*; (shift 9); echo $?

IFS=': '; for x in 'a:b' 'a::b' ':a' 'a:' ' a : b ' 'a: :b' '::' ' : '; do printf '[%s]' . $x; echo; done; IFS=; x='a b'; printf '[%s]' $x

echo $(echo a; echo b) "$(printf 'c\n\nd\n\n')" `echo e \`echo f\`` "`echo \"g  h\"`" $(echo $(echo "$(echo ')')"))

x=$(false); echo $?; x=$(exit 3) y=$(exit 4); echo $?; echo $(case a in a) echo yes;; esac) $( # note
echo z)

echo $((1+2*3)) $(((1+2)*3)) $((7/2)) $((-7%3)) $((1<<40)) $((0x1f+010)) $((!0)) $((~5)) $((3>2&&2>=2)) $((1?2:3)) $((6&3|8^1)) $((1 - -1))

i=5; echo $((i+=2)) $((i*$i)) $((j=k=3)) $j $((0&&(i=9))) $((1||1/0)) $i $((i<<=1)) $((u)) $((i==14)) $((9223372036854775807+1))

(echo $((1/0))); echo $?; (echo $((1+))); echo $?; (x=abc; echo $((x))); echo $?; (echo $((08))); echo $?

touch a.txt b.txt c.log .hidden 'd e.txt'; mkdir sub; touch sub/f.txt
echo *; echo *.txt; echo ?.l?g [ab].* [!a].txt [[:alpha:]].log; echo */ */*.txt none* "*" \*.txt '['a] [; x='*.log'; echo $x "$x"; echo .h* s*/f.txt s*/none; set -f; echo *

HOME=/home/me; echo ~ ~/a "~" a~ \~; x=~/b; echo $x

echo one \
two; ec\
ho "th\
ree" 'fo\
ur'

x='a b'; export y=$x; echo "$y"; f() { local z=$x; echo "$z"; }; f

echo 'a\tb\nc\\d\0101'; echo -n x; echo 'y\cz'; echo -e; echo

printf '%s|%5s|%-5s|%.2s|%c|%%\n' a b c defg hi; printf '%d %i %05d %+d %x %X %#x %o %#o %u %.3d %*d\n' 1 -2 -3 4 255 255 255 8 8 7 5 4 6

printf '%s-%s\n' a b c; printf '\101\t%b\n' 'x\ny'; printf '%d\n' "'A" 0x10; printf '%.2f %8.3f %e %g %g %g %G\n' 3.14159 -2.5 1234.5 100000 1e6 0.0001234 1e-5

printf '%d\n' abc; echo $?
