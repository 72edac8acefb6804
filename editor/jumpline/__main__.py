from jumpline.cli.main import main

raise SystemExit(main())
