true && echo a || echo b; false && echo c || echo d; false || false && echo e; echo $?; ! true; echo $?; ! false | false; echo $?

for n in 1 2 3; do if [ $n = 1 ]; then echo one; elif [ $n = 2 ]; then echo two; else echo many; fi; done; if false; then :; fi; echo $?

i=0; while [ $i -lt 3 ]; do i=$((i+1)); echo $i; done; until [ $i = 0 ]; do i=$((i-1)); done; echo $i; set a b; for x do echo $x; done

for a in 1 2 3; do for b in x y z; do [ $b = y ] && continue; [ $a = 2 ] && continue 2; [ $a$b = 3z ] && break 9; echo $a$b; done; done; break; echo end

for w in apple b 42 '' 'a*' -; do case $w in 'a*') echo star;; a*|b) echo "ab $w";; ([0-9]*) echo number;; "") ;; *) echo other
esac; done; p='a*'; case ab in "$p") echo no;; $p) echo yes;; esac

f() { echo "$# $1"; return 3; echo no; }; set -- x y; f a; echo $? $1; g() (exit 4); g; echo $?; unset -f f; f 2>/dev/null; echo $?

fact() { if [ $1 -le 1 ]; then echo 1; else echo $(($1 * $(fact $(($1 - 1))))); fi; }; fact 6

x=1; inner() { echo $x; x=3; }; outer() { local x=2 y; inner; echo $x; }; outer; echo $x

x=1; (x=2; mkdir d; cd d; touch f); echo $x; ls; { x=3; }; echo $x; echo 4 | read x; echo $x; cd d | cat; ls

echo a >f; echo b >>f; cat <f; >f; wc -c <f; { echo out; echo err >&2; } >o 2>e; cat o e; { echo out; echo err >&2; } >both 2>&1; cat both

{ echo out; echo err >&2; } 2>&1 >/dev/null | tr a-z A-Z; cat <none; echo $?; echo x >no/dir; echo $?

exec 3>f; echo a >&3; echo b >&3; exec 3>&-; exec 4<f; read x <&4; read y <&4; echo $x$y; { read first; cat; } <f

x=v; cat <<END; cat <<'END'
$x $(echo c) $((1+1)) \$x "q" \" 'r' a\
b
END
$x \$x
END
cat <<-END | tr a-z A-Z
		tabs
	END
f() { cat <<E
$1
E
}; f 1; f 2

printf 'a b  c d\n  e  \nf\\ g h\\\ni\nlast' | while read x y || [ -n "$x" ]; do echo "[$x][$y]"; done

printf 'a:b:c\n:x:\na\\b:\nq::\n' | while IFS=: read -r x y; do echo "[$x][$y]"; done; echo ' a ' | { IFS= read x; echo "[$x]"; }

set -e; false || true; ! true; if false; then :; fi; false && true; f() { false; echo in; }; f && echo ok; { false && true; }; echo here; (false; echo no); echo no

set -e; x=$(echo a; false); echo no

set -e; for x in 1 2; do echo $x; false | true; true | false; done; echo no

echo 'echo $0 $# $1 "$a" "$b"; exit 5' >s; a=1 b=2; export b; sh s x y; echo $?; a=3 sh s; echo $a; sh -c 'echo $0 $1' p q; echo 'echo piped' | sh

echo 'v=7; return 2; v=8' >lib; . ./lib; echo $? $v; eval 'w=$v;' echo '$w'; eval; unset v; echo "${v-gone}"

readonly r=1; (r=2); echo $?; (unset r); echo $?; export e="it's"; export -p | grep ' e='; env e=2 sh -c 'echo $e'; env | grep '^e='

nonesuch; echo $?; command -v cd; command -v nonesuch || echo absent; echo() { :; }; command echo real; type cd

echo before
if true; then
echo never

echo a; ) echo b

for e in '1 -lt 2' '2 -le 1' 'a = a' 'a != a' '-n a' '-z a' '! a' '! -e none' 'a -a -z b' '-z a -o b' '( a = b )' '-d .' '-f .' '-n' '! = !' '1 -eq x' '1 -gt 0 -a ( 2 -ne 2 -o 3 -ge 3 )'; do [ $e ] 2>/dev/null; printf %s $?; done
: >e; echo x >f; test -s e; printf %s $?; test -s f; printf %s $?; [ f -ef ./f ]; printf %s $?; [ ]; echo $?

yes | head -n 2; while :; do echo loop; done | head -n 1; seq 100000000 | grep 7 | cat | head -n 3

seq 2000 | cat | tr 1 x | cut -c1 | sort | uniq -c

{ set -x; x=1; echo "$x" b; } 2>&1; exit 300
