mkdir -p a/b/c d; touch a/f a/.g 'a/Long name é.text'; ls; ls a; ls -A a; ls -a d; ls -d a d; ls -p a; ls -r a; ls a/f d a/b; ls -R

ls none; echo $?; mkdir d; mkdir d; echo $?; mkdir -p d; echo $?; mkdir x/y; echo $?; touch d/f; rmdir d; echo $?; rm d; echo $?; rm none; echo $?; rm -f none; echo $?

echo 1 >a; echo 333 >b; echo 22 >c; ls -S; touch -d '2020-01-01 00:00:00' b; touch -d 2021-01-01 a; touch -d @1700000000 c; ls -t; [ a -nt b ]; echo $?; touch -c none; ls; cat a

here=$PWD; mkdir -p a/b; cd a/b; echo ${PWD#$here}; cd ..; pwd | tail -c 3; cd - >/dev/null; echo ${OLDPWD#$here}; cd none; echo $?

echo one >a; echo longer two >b; mkdir d; cp a c; cp a b; cp a b d; cat b c d/*; cp a a; echo $?; cp a ./d/../a; echo $?; cp a .; echo $?; cat a; cp d e; echo $?; cp a b c; echo $?; ls

mkdir -p d/e; echo x >d/e/f; cp -r d g; cp -r d g; cp -r d/. h; find . -type f | sort; echo y >n; cp -n n d/e/f; cat d/e/f; cp /dev/null n; wc -c n

echo 1 >a; echo 2 >b; mkdir d e; mv a c; mv c b; mv b d; mv d e; find . | sort; cat e/d/b; mv e e/d; echo $?; mv e/d/b e/d/b; echo $?; mv none x; echo $?; cat e/d/b

mkdir a b c; echo 1 >a/f; echo 2 >b/f; mv a/f b/f c; echo $?; cat c/f b/f; echo 3 >notes; mv notes Notes; ls

mkdir -p a/b/c p/q; touch a/b/c/f a/g; rm -r a; rmdir -p p/q; mkdir e; rm -d e; ls; touch k; rm -rf . ; echo $?; ls

mkdir -p a/b/c e; echo x >a/1.txt; echo >a/b/2.TXT; seq 999 >a/b/c/3.log
for t in '' '-name *.txt' '-iname *.txt' '-type d' '-maxdepth 1' '-mindepth 3' '-empty' '-type f -size +2' '-size 2c' '! -type d ( -name 1* -o -name 3* )' '-name b -prune -o -type f -print' '-path */b/*'; do set -f; find . $t | sort; echo; done

mkdir a; echo x >a/1; echo y >a/2; find a -type f -exec cat {} \; | sort; find a -type f -exec echo {} + | wc -l; find a/ -name 1 -exec grep -q x {} \; -print; find a -name 1 -delete; ls a; find none; echo $?

for p in /a/b.c a/ / a '' //a//b//; do basename "$p"; dirname "$p"; done; basename a/b.c .c

echo a >f; cat f >>f; echo $?; cat f

for d in @0 @951782400 '2031-12-31 23:59:59' 2024-02-29T13:00:00+01:00; do date -u -d "$d"; date -u -d "$d" '+%F %T %j %a %A %b %B %e %y %s %u %w %I%p %D %R %%'; done; sleep 0.01
